"""Block tags. Their names come from the syntax tree, their descriptions from names and facts."""

from javagist.java.declarations import Declaration, Method, Parameter
from javagist.java.facts import kinds, terms
from javagist.java.facts.kinds import Exit, Guard, Returns, Throws
from javagist.java.facts.logic import alternatives, any_of
from javagist.java.names import split_name
from javagist.javadoc.layout import Tag
from javagist.summary.details import Form, Kind, details
from javagist.summary.messages import complaint
from javagist.summary.summary import Summary
from javagist.wording.conditions import Statement, breakdown, condition
from javagist.wording.english import is_adjective, is_verb
from javagist.wording.naming import UNITS, noun_of, spoken, variable_noun, with_articles
from javagist.wording.nouns import Nouns, source_text
from javagist.wording.phrases import Phrase, code, listing, say
from javagist.wording.word_lists import MOSTLY_NOUNS

_MAX_REASONS = 4
_MAX_MESSAGE = 70
_STAND_INS = frozenset(
    {Kind.GIVEN_DEFAULT, Kind.NULL_IF_NONE, Kind.EMPTY_IF_NONE, Kind.VALUE_IF_NONE, Kind.NULLABLE}
    | {Kind.VALUE_ON_FAILURE, Kind.VALUE_IF_ARGUMENT, Kind.VALUE_IF_STATE, Kind.NULL_IF_IMPOSSIBLE}
)
_FAILURES = {
    "IOException": "if an I/O error occurs",
    "InterruptedException": "if the thread is interrupted",
    "SQLException": "if a database error occurs",
}


def tags(method: Declaration, summary: Summary) -> list[Tag]:
    """One for each type parameter, parameter, result and exception, in that order."""
    facts, nouns = summary.brief.facts, Nouns(method.owner, method.parameters)
    found = [
        Tag(f"@param <{name}>", _type_parameter(name, method)) for name in method.type_parameters
    ]
    found += [Tag(f"@param {one.name}", _parameter(one, facts, nouns)) for one in method.parameters]
    # Javadoc cannot read a name outside the Basic Multilingual Plane, and calls it an error.
    found = [tag for tag in found if max(tag.head) <= "\uffff"]
    if not isinstance(method, Method):
        return found
    if method.result_type:
        found.append(Tag("@return", _result(method.result_type, summary, nouns)))
    return found + _exceptions(method, facts, nouns)


def _type_parameter(name: str, method: Declaration) -> Phrase:
    users = [code(parameter.name) for parameter in method.parameters if parameter.type == name]
    if users:
        return ("the", "type", "of", *listing(users[:3]))
    if method.result_type == name:
        return ("the", "type", "of", "the", "result")
    if isinstance(method, Method) and name in method.exceptions:
        return ("the", "type", "of", "the", "exception")
    for parameter in method.parameters:
        if name in split_name(parameter.type.partition("<")[2]):
            return ("a", "type", "argument", "of", *code(parameter.name))
    return ("the", "type", "argument")


def _parameter(parameter: Parameter, facts: tuple[kinds.Fact, ...], nouns: Nouns) -> Phrase:
    forbidden = [
        statement
        for fact in facts
        for statement in _forbidden(fact, nouns)
        if statement.about == terms.Argument(*parameter) and statement.verb == "be"
    ]
    needed, refused = (
        list(dict.fromkeys(one.complement for one in forbidden if one.is_negative == is_needed))
        for is_needed in (True, False)
    )
    demands = [("be", *listing(needed))] if needed else []
    demands += [("not", "be", *listing(refused, "or"))] if refused else []
    return (*_meaning(parameter), *((";", "must", *listing(demands)) if demands else ()))


def _forbidden(fact: kinds.Fact, nouns: Nouns) -> list[Statement]:
    """Statements each of which alone makes the method throw."""
    match fact:
        case Guard(test, Throws()):
            conjunction, statements = breakdown(test, nouns)
        case kinds.Validates(test):
            conjunction, statements = breakdown(test, nouns, is_negative=True)
        case _:
            return []
    return [one for one in statements if one] if conjunction == "or" else []


def _meaning(parameter: Parameter) -> Phrase:
    words = split_name(parameter.name)
    said = spoken(words)
    if parameter.type == "boolean" and said:
        if (
            is_verb(said[0])
            and said[0] not in MOSTLY_NOUNS
            and (len(said) == 1 or noun_of(words[1:]))
        ):
            return ("whether", "to", said[0], *with_articles(said[1:]))
        return ("the", *code(parameter.name), "flag")
    if len(words) > 1 and (unit := UNITS.get(words[-1].lower())):
        measure = noun_of(words[: -2 if words[-2] == "In" else -1])
        if measure:
            return (*measure.words, ",", "in", unit)
    if said[:1] == ("number",) and len(said) > 1 and said[1] != "of" and said[-1].endswith("s"):
        return ("the", "number", "of", *said[1:])
    if noun := variable_noun(parameter.name) or noun_of(words):
        return noun.words
    kind = _thing(parameter.type)
    if len(words) == 1 and said[0] == kind[-1].lower():
        return ("the", *said)
    if len(words) == 1 and is_adjective(said[0]) and said[0] not in ("in", "out"):
        return ("the", *said, *kind)
    return ("the", *kind) if kind != ("value",) else ("the", *code(parameter.name), "value")


def _thing(written: str) -> Phrase:
    """What to call a value of the type."""
    if written.endswith("]"):
        return ("array",)
    simple = written.partition("<")[0].rpartition(".")[2].split()[-1:]
    if not simple or simple[0].islower() or len(simple[0]) == 1:
        return ("value",)
    noun = noun_of(split_name(simple[0]))
    return noun.words[1:] if noun else code(simple[0])


def _result(written: str, summary: Summary, nouns: Nouns) -> Phrase:
    gist, facts = summary.gist, summary.brief.facts
    match facts:
        case (kinds.Stub(Throws()),):
            return ("nothing", ",", "as", "it", "always", "throws")
        case (kinds.Stub(Returns(value)),) if value and (fixed := nouns.phrase(value)):
            return (*fixed, "in", "this", "implementation")
    if kinds.Result(terms.This(), True) in facts:
        return nouns.this.words
    if gist[1:2] in (("if",), ("whether",)) and summary.brief.is_boolean:
        return (*code("true"), "if", *gist[2:])
    if gist[1:3] == ("true", "if"):
        return (*code("true"), *gist[2:])
    if gist[0] in ("returns", "gets", "retrieves", "creates", "computes", "calculates") and (
        not summary.brief.is_boolean and gist[1] not in ("and", "or")
    ):
        described = gist[1:]
    elif written.islower() and not written.endswith("]"):
        described = ("the", "result")
    else:
        described = ("the", "resulting", *_thing(written))
    stand_ins = (one.after(Form.VALUE) for one in details(summary.brief) if one.kind in _STAND_INS)
    return described if "or" in described else described + next(filter(None, stand_ins), ())


def _exceptions(method: Method, facts: tuple[kinds.Fact, ...], nouns: Nouns) -> list[Tag]:
    declared = {name.rpartition(".")[2]: name for name in method.exceptions}
    # A guard is seldom the only source of an exception that has to be declared.
    reasons: dict[str, list[Phrase | None]] = {name: [None] for name in method.exceptions}
    wrapped = [fact.outcome for fact in facts if isinstance(fact, kinds.Catches)]
    for fact in facts:
        match fact:
            case Guard(test, Throws() as thrown):
                text = source_text(any_of(alternatives(test)))
                known = condition(test, nouns)
                # A message may well speak of only one part of a condition.
                known = known or (
                    complaint(thrown.message) if len(alternatives(test)) == 1 else None
                )
                reason = say("if {}", known or (code(text) if text else None)) or _quoted(thrown)
            case kinds.Stub(Throws() as thrown):
                reason = ("always",)
            case kinds.Catches(caught, Throws() as thrown) if thrown.exception not in caught:
                names = listing([code(name) for name in caught], "or")
                reason = None if "Exception" in caught else say("if a {} occurs", names)
            case Exit(Throws() as thrown, is_guard=False) if not (
                fact.caught and thrown in wrapped
            ):
                reason = say("if {}", complaint(thrown.message)) or _quoted(thrown)
            case _:
                continue
        if thrown.exception:
            name = declared.get(thrown.exception, thrown.qualifier + thrown.exception)
            reasons.setdefault(name, []).append(reason)
    return [Tag(f"@throws {name}", _reasons(name, known)) for name, known in reasons.items()]


def _quoted(thrown: Throws) -> Phrase | None:
    text = thrown.message
    is_whole = " " in text and len(text) <= _MAX_MESSAGE and text.isascii() and "{" not in text
    return say("with the message {}", code(f'"{text}"')) if is_whole else None


def _reasons(exception: str, reasons: list[Phrase | None]) -> Phrase:
    """None stands for a reason that cannot be told."""
    known = list(dict.fromkeys(filter(None, reasons)))
    if ("always",) in known:
        return ("always",)
    general = _FAILURES.get(exception.rpartition(".")[2])
    told = known[:_MAX_REASONS]
    if not told:
        return tuple((general or "if the operation fails").split())
    if None in reasons or known[_MAX_REASONS:]:
        told.append(tuple((general or "if the operation otherwise fails").split()))
    return listing(told, "or")
