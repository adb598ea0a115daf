"""Boolean terms as English statements: "the name is null or empty"."""

from typing import NamedTuple

from javagist.java.facts import terms
from javagist.java.facts.logic import INVERSE, MIRRORED
from javagist.java.facts.terms import NULL, Call, Literal, Operation, Term, value_of
from javagist.java.names import split_name
from javagist.wording import english
from javagist.wording.naming import Noun, noun_of, spoken, type_noun, variable_noun
from javagist.wording.nouns import Nouns
from javagist.wording.phrases import Phrase, code, listing, say

_MAX_PARTS = 3
_COMPARISONS = {"<": "less than", ">": "greater than", "<=": "at most", ">=": "at least"}
_SIGNS = {"<": "negative", ">": "positive", "<=": "not positive", ">=": "not negative"}
_SIGNS |= {"==": "zero", "!=": "not zero"}
_RELATIONS = {
    "contains": "contain {}",
    "containsKey": "have an entry for {}",
    "containsAll": "contain all of {}",
    "startsWith": "start with {}",
    "endsWith": "end with {}",
    "matches": "match {}",
    "intersects": "intersect {}",
}
_UNCOUNTED = ("set", "data", "information", "metadata")
_ZEROS = ("0", "0L", "0.0", "0f", "0.0f", "0d", "0.0d", "0.")
_IS_ABSENT = {("==", "-1"): True, ("<", "0"): True, ("!=", "-1"): False, (">=", "0"): False}


class Statement(NamedTuple):
    subject: Noun
    verb: str
    """In its base form."""
    complement: Phrase
    is_negative: bool = False
    about: Term | None = None
    """The term that the subject stands for."""

    def predicate(self) -> Phrase:
        is_plural = self.subject.is_plural
        if self.verb == "be":
            return ("are" if is_plural else "is", *self.state())
        if self.verb == "can":
            return ("cannot" if self.is_negative else "can", *self.complement)
        if self.is_negative:
            return ("do" if is_plural else "does", "not", self.verb, *self.complement)
        return (self.verb if is_plural else english.third_person(self.verb), *self.complement)

    def state(self) -> Phrase:
        return ("not", *self.complement) if self.is_negative else self.complement


def condition(term: Term, nouns: Nouns) -> Phrase | None:
    """All of it, or None."""
    conjunction, found = breakdown(term, nouns)
    said = list(dict.fromkeys(statement for statement in found if statement))
    if None in found or len(said) > _MAX_PARTS:
        return None
    if conjunction == "and":  # "The list is empty" says that it is not null.
        others = [one.about for one in said if not _is_presence(one)]
        said = [one for one in said if not (_is_presence(one) and one.about in others)]
    first = said[0]
    if len({statement.subject for statement in said}) == 1 and first.subject.words != ("there",):
        if all(statement.verb == "be" for statement in said):
            # "not null and empty" would misread, so a plain state goes before a negated one.
            said.sort(key=lambda statement: statement.is_negative)
            states = listing([statement.state() for statement in said], conjunction)
            return (*first.subject.words, first.predicate()[0], *states)
        return (*first.subject.words, *listing([one.predicate() for one in said], conjunction))
    if conjunction == "or" and all(
        one[:1] == first[:1] and one.complement[:1] == ("no",) for one in said
    ):
        return (
            *first.subject.words,
            *first.predicate()[:2],
            *listing([one.complement[1:] for one in said], "or"),
        )
    shares_predicate = len({statement[1:4] for statement in said}) == 1
    is_shared = shares_predicate and len(said) > 1 and first.subject.words != ("there",)
    if conjunction == "or" and is_shared and not first.is_negative:
        subjects = listing([statement.subject.words for statement in said], "or")
        return (*subjects, *said[-1].predicate())
    return listing([(*one.subject.words, *one.predicate()) for one in said], conjunction)


def _is_presence(statement: Statement) -> bool:
    if statement.subject.words == ("there",):
        return statement.complement[0] != "no"
    return statement.complement == ("null",) and statement.is_negative


def breakdown(
    term: Term, nouns: Nouns, is_negative: bool = False
) -> tuple[str, list[Statement | None]]:
    """The term as statements joined by one conjunction, with negations pushed inwards."""
    match value_of(term):
        case Operation("!", (operand,)):
            return breakdown(operand, nouns, not is_negative)
        case Operation("&&" | "||" as sign, operands):
            conjunction = "and" if (sign == "&&") != is_negative else "or"
            found: list[Statement | None] = []
            for operand in operands:
                inner, statements = breakdown(operand, nouns, is_negative)
                found += statements if inner == conjunction or len(statements) == 1 else [None]
            return conjunction, found
    return "or", [_Tests(nouns).statement(term, is_negative)]


class _Tests:
    """Words one test, which has no `&&`, `||` or `!` at its top."""

    def __init__(self, nouns: Nouns) -> None:
        self._nouns, self._phrase = nouns, nouns.phrase

    def statement(self, term: Term, is_negative: bool) -> Statement | None:
        match value := value_of(term):
            case Operation(sign, (left, right)) if sign in INVERSE:
                if terms.is_fixed(left) and right != NULL:
                    left, sign, right = right, MIRRORED[sign], left
                return self._comparison(left, INVERSE[sign] if is_negative else sign, right)
            case Operation("instanceof", (subject, terms.TypeName(name))):
                kind = noun_of(split_name(name)) if name.isidentifier() else None
                is_namesake = kind == self._nouns.noun(subject)
                is_said = kind and not (kind.is_plural or is_namesake)
                said = kind.words[1:] if kind and is_said else code(name)
                return self._say(subject, "be", ("a", *said), is_negative)
            case terms.Argument(name, _):
                return _flag(value, name, is_negative)
            case terms.Field(name) | Call(terms.Field(name), "get", ()):
                words = split_name(name.removeprefix("this."))
                words = words[words[:1] in (("m",), ("f",)) :]
                words = words[words[:1] in (("is",), ("Is",)) :]
                is_state = words and english.is_adjective(words[-1].lower()) and "." not in name
                state = self._state(terms.This(), words, is_negative) if is_state else None
                return state or _flag(value, name, is_negative)
            case Call() as call:
                return self._call(call, is_negative)
        return None

    def _say(
        self, about: Term, verb: str, complement: Phrase | None, is_negative: bool = False
    ) -> Statement | None:
        subject = self._nouns.noun(about)
        if subject is None or complement is None:
            return None
        return Statement(subject, verb, complement, is_negative, value_of(about))

    def _comparison(self, left: Term, sign: str, right: Term) -> Statement | None:
        if value_of(left) == value_of(right):
            return None
        if right == NULL:
            return self._absence(left, sign == "!=") if sign in ("==", "!=") else None
        text = right.text if isinstance(right, Literal) else ""
        against_zero = (
            sign if text in _ZEROS else {("<", "1"): "<=", (">=", "1"): ">"}.get((sign, text))
        )
        match value_of(left):
            case Call(owner, "size" | "length", ()) | terms.Member(owner, "length"):
                if against_zero in ("==", "<=", "!=", ">"):
                    return self._emptiness(owner, against_zero in ("!=", ">"))
            case Call(owner, "indexOf" | "lastIndexOf", (sought,)) if (sign, text) in _IS_ABSENT:
                return self._say(owner, "contain", self._phrase(sought), _IS_ABSENT[sign, text])
        if text and sign == against_zero:
            state = _SIGNS[sign].split()
            return self._say(left, "be", (state[-1],), len(state) > 1)
        if sign in _COMPARISONS:
            return self._say(left, "be", say(_COMPARISONS[sign] + " {}", self._phrase(right)))
        template = "{}" if terms.is_fixed(right) or right == terms.This() else "the same as {}"
        return self._say(left, "be", say(template, self._phrase(right)), sign == "!=")

    def _emptiness(self, term: Term, is_negative: bool) -> Statement | None:
        subject = self._nouns.noun(term)
        if subject and subject.is_plural and not isinstance(value_of(term), terms.Argument):
            absence = self._absence(term, is_negative)
            if absence and absence.complement != ("null",):
                return absence
        return self._say(term, "be", ("empty",), is_negative)

    def _absence(self, term: Term, is_present: bool) -> Statement | None:
        """Only an argument "is null". Of anything else, "there is none"."""
        value = value_of(term)
        owner: Term | None = None
        thing = self._nouns.noun(term)
        match value:
            case terms.Argument() | terms.Element():
                return self._say(term, "be", code("null"), is_present)
            case Call(terms.Argument() | terms.Element() as owner, name, ()):
                thing = noun_of(split_name(name)[1:]) if name.startswith("get") else None
            case Call(_, name, (_, *_)):
                words = split_name(name)
                is_lookup = words[:1] in (("get",), ("find",), ("lookup",))
                thing = (noun_of(words[1:]) or _local_noun(term)) if is_lookup else None
                if thing and not thing.is_plural and len(value.arguments) == 1:
                    given = value_of(value.arguments[0])
                    is_text = isinstance(given, Literal) and given.text[0] == '"'
                    key = (
                        self._phrase(given)
                        if is_text or isinstance(given, terms.Argument)
                        else None
                    )
                    whose = ("for", *key) if key else ()
                    whose = whose if thing.words[1:] != whose[2:] else ()
                    thing = Noun((*thing.words, *whose))
                else:
                    thing = _local_noun(term)
        if thing is None or thing.words[0] != "the" or "of" in thing.words:
            return self._say(term, "be", code("null"), is_present)
        article = ("any" if thing.is_plural else "a") if is_present else "no"
        said = (article, *thing.words[1:])
        if thing.words[1] == "current" and len(thing.words) > 2 and not owner:
            said = (
                ("already", article, *thing.words[2:])
                if is_present
                else (article, *thing.words[2:], "yet")
            )
        if owner:
            return self._say(owner, "have", said[said[0] == "any" :])
        return Statement(Noun(("there",), thing.is_plural), "be", said, about=value)

    def _call(self, call: Call, is_negative: bool) -> Statement | None:
        name, arguments, words = call.name, call.arguments, split_name(call.name)
        is_helper = isinstance(call.receiver, terms.TypeName) or call.receiver == terms.This()
        if name in ("equals", "equalsIgnoreCase") and len(arguments) == 1 + is_helper:
            left, right = arguments if is_helper else (call.receiver, *arguments)
            left, right = (right, left) if terms.is_fixed(left) else (left, right)
            if right == Literal('""'):
                return self._say(left, "be", ("empty",), is_negative)
            template = "{}" if terms.is_fixed(right) else "equal to {}"
            template += " in any case" if name != "equals" else ""
            return self._say(left, "be", say(template, self._phrase(right)), is_negative)
        if name in _RELATIONS and len(arguments) == 1:
            said = say(_RELATIONS[name], self._phrase(arguments[0]))
            return self._say(call.receiver, said[0], said[1:], is_negative) if said else None
        if is_helper and len(arguments) == 1 and (words[:1] == ("is",) or name == "exists"):
            about = arguments[0]
        elif words and not arguments:
            about = call.receiver
        else:
            return None
        if words[:2] == ("is", "Not"):
            name, words, is_negative = (
                name.replace("Not", "", 1),
                ("is", *words[2:]),
                not is_negative,
            )
        if name in ("isNull", "isPresent"):
            is_present = is_negative == (name == "isNull")
            is_optional = name == "isPresent" and isinstance(value_of(about), terms.Argument)
            return None if is_optional else self._absence(about, is_present)
        if name in ("isEmpty", "isNullOrEmpty"):
            return self._emptiness(about, is_negative)
        if name == "isNaN":
            return self._say(about, "be", ("NaN",), is_negative)
        if name == "exists":
            return self._say(about, "exist", (), is_negative)
        if words[0] == "is":
            return self._state(about, words[1:], is_negative)
        if words[0] == "has" and (thing := noun_of(words[1:])) and name != "hasNext":
            article = ("no",) if is_negative else () if thing.is_plural else ("a",)
            return self._say(about, "have", (*article, *thing.words[1:]))
        return None

    def _state(self, about: Term, words: tuple[str, ...], is_negative: bool) -> Statement | None:
        """What `isClosed`, `isDirectory` or `isCacheEnabled` says of its subject."""
        said = spoken(words)
        if not said:
            return None
        if english.is_adjective(said[-1]):
            if len(said) == 1 or said[0] in ("read", "already", "fully", "still"):
                return self._say(about, "be", said, is_negative)
            part = noun_of(words[:-1])
            if part and about == terms.This() and said[-1].endswith(("ed", "ble")):
                is_activity = said[-2].endswith("ing") or said[-1] in ("enabled", "disabled")
                what = Noun(part.words[is_activity:], part.is_plural)
                return Statement(what, "be", said[-1:], is_negative)
            return None
        thing, subject = noun_of(words), self._nouns.noun(about)
        # `isCapturingMouse` and `isLevel(level)` name no kind of thing.
        is_kind = thing != subject and not said[0].endswith("ing") and said[-1] not in _UNCOUNTED
        if is_kind and thing and subject and not (thing.is_plural or subject.is_plural):
            return self._say(about, "be", ("a", *thing.words[1:]), is_negative)
        return None


def _flag(term: Term, name: str, is_negative: bool) -> Statement:
    return Statement(Noun(code(name)), "be", code("false" if is_negative else "true"), about=term)


def _local_noun(term: Term) -> Noun | None:
    if not isinstance(term, terms.Local):
        return None
    said = variable_noun(term.name) or type_noun(term.type)
    return (
        said
        if said and said.words[-1] not in ("result", "value", "object", "string", "iterator")
        else None
    )
