"""Boolean terms as English statements: "the name is null or empty"."""

from typing import NamedTuple

from javagist.java.facts import terms
from javagist.java.facts.terms import NULL, Call, Literal, Operation, Term, value_of
from javagist.java.names import split_name
from javagist.summary import english
from javagist.summary.naming import Noun, noun_of, spoken
from javagist.summary.nouns import noun, phrase, phrase_or_code
from javagist.summary.phrases import Phrase, code, listing, say

_MAX_PARTS = 3
_INVERSE = {"==": "!=", "!=": "==", "<": ">=", ">=": "<", ">": "<=", "<=": ">"}
_MIRRORED = {"==": "==", "!=": "!=", "<": ">", ">": "<", "<=": ">=", ">=": "<="}
_COMPARISONS = {"<": "less than", ">": "greater than", "<=": "at most", ">=": "at least"}
_SIGNS = {"<": "negative", ">": "positive", "<=": "not positive", ">=": "not negative"}
_SIGNS |= {"==": "zero", "!=": "not zero"}
_RELATIONS = {
    "contains": "contain",
    "containsKey": "contain",
    "containsAll": "contain all of",
    "startsWith": "start with",
    "endsWith": "end with",
    "matches": "match",
    "intersects": "intersect",
    "exists": "exist",
}
_EMPTINESS = {"isEmpty": "empty", "isBlank": "blank", "isNullOrEmpty": "null or empty"}


class Statement(NamedTuple):
    subject: Noun
    verb: str
    """In its base form."""
    complement: Phrase
    is_negative: bool = False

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


def condition(term: Term, *, in_part: bool = False) -> Phrase | None:
    """With `in_part`, alternatives that cannot be said are left out: the rest still suffice."""
    conjunction, found = breakdown(term)
    said = list(dict.fromkeys(statement for statement in found if statement))
    if in_part and conjunction == "or":
        said = said[:_MAX_PARTS]
    elif None in found or len(said) > _MAX_PARTS:
        return None
    if not said:
        return None
    if conjunction == "and":  # "The list is empty" says that it is not null.
        others = [one.subject for one in said if not one.is_negative]
        said = [one for one in said if not (_is_presence(one) and one.subject in others)]
    first = said[0]
    if len({statement.subject for statement in said}) == 1:
        if all(statement.verb == "be" for statement in said):
            # "not null and empty" would misread, so a plain state goes before a negated one.
            said.sort(key=lambda statement: statement.is_negative)
            states = listing([statement.state() for statement in said], conjunction)
            return (*first.subject.words, first.predicate()[0], *states)
        return (*first.subject.words, *listing([one.predicate() for one in said], conjunction))
    shares_predicate = len({statement[1:] for statement in said}) == 1
    if conjunction == "or" and shares_predicate and not first.is_negative:
        subjects = listing([statement.subject.words for statement in said], "or")
        return (*subjects, *said[-1].predicate())
    return listing([(*one.subject.words, *one.predicate()) for one in said], conjunction)


def _is_presence(statement: Statement) -> bool:
    return statement.complement == ("null",) and statement.is_negative


def breakdown(term: Term, is_negative: bool = False) -> tuple[str, list[Statement | None]]:
    """The term as statements joined by one conjunction, with negations pushed inwards."""
    match value_of(term):
        case Operation("!", (operand,)):
            return breakdown(operand, not is_negative)
        case Operation("&&" | "||" as sign, operands):
            conjunction = "and" if (sign == "&&") != is_negative else "or"
            found: list[Statement | None] = []
            for operand in operands:
                inner, statements = breakdown(operand, is_negative)
                found += statements if inner == conjunction or len(statements) == 1 else [None]
            return conjunction, found
    return "or", [_statement(term, is_negative)]


def _statement(term: Term, is_negative: bool) -> Statement | None:
    match value_of(term):
        case Operation(sign, (left, right)) if sign in _INVERSE:
            sign = _INVERSE[sign] if is_negative else sign
            if terms.is_fixed(left):
                left, sign, right = right, _MIRRORED[sign], left
            return _comparison(left, sign, right)
        case Operation("instanceof", (subject, terms.TypeName(name))):
            return _is(noun(subject), say("a {}", code(name)), is_negative)
        case terms.Argument(name, _):
            return Statement(Noun(code(name)), "be", code("false" if is_negative else "true"))
        case terms.Field(name) | Call(terms.Field(name), "get", ()):
            flag = Statement(Noun(code(name)), "be", code("false" if is_negative else "true"))
            words = split_name(name)
            words = words[words[:1] == ("m",) :]
            words = words[words[:1] in (("is",), ("Is",)) :]
            is_state = len(words) == 1 and words[0].endswith(("ed", "ing"))
            return (
                _state(Noun(("this", "object")), words, is_negative) if is_state else None
            ) or flag
        case Call() as call:
            return _test(call, is_negative)
    return None


def _is(subject: Noun | None, complement: Phrase | None, is_negative: bool) -> Statement | None:
    return Statement(subject, "be", complement, is_negative) if subject and complement else None


def _comparison(left: Term, sign: str, right: Term) -> Statement | None:
    if value_of(left) == value_of(right):  # A value saved earlier, compared with the present one.
        return None
    if right == NULL:
        return _absence(left, sign == "!=") if sign in ("==", "!=") else None
    zero_sign = {("<", "1"): "<=", (">=", "1"): ">", ("==", "0"): "=="}
    text = right.text if isinstance(right, Literal) else ""
    against_zero = sign if text in ("0", "0L", "0.0", "0f", "0.0f") else zero_sign.get((sign, text))
    match value_of(left):
        case Call(owner, "size" | "length", ()) | terms.Member(owner, "length") if against_zero:
            if against_zero in ("==", "<=", "!=", ">"):
                return _is(noun(owner), ("empty",), against_zero in ("!=", ">"))
        case Call(owner, "indexOf" | "lastIndexOf", (sought,)):
            is_absent = {
                ("==", "-1"): True,
                ("<", "0"): True,
                ("!=", "-1"): False,
                (">=", "0"): False,
            }
            subject, what = noun(owner), phrase(sought)
            if (sign, text) in is_absent and subject and what:
                return Statement(subject, "contain", what, is_absent[sign, text])
    subject = noun(left)
    if text and sign == against_zero:
        state = _SIGNS[sign].split()
        return _is(subject, (state[-1],), len(state) > 1)
    if sign in _COMPARISONS:
        return _is(subject, say(_COMPARISONS[sign] + " {}", phrase_or_code(right)), False)
    template = "{}" if terms.is_fixed(right) or right == terms.This() else "the same as {}"
    return _is(subject, say(template, phrase(right)), sign == "!=")


def _absence(term: Term, is_present: bool) -> Statement | None:
    value = value_of(term)
    if isinstance(value, Call) and value.arguments:
        words, key = split_name(value.name), phrase(value.arguments[0])
        if value.name == "get" and len(value.arguments) == 1:
            entry = say("an entry for {}" if is_present else "no entry for {}", key)
            owner = noun(value.receiver)
            return Statement(owner, "have", entry) if owner and entry else None
        sought = noun_of(words[1:]) if words[:1] in (("get",), ("find",), ("lookup",)) else None
        if sought and not sought.is_plural:
            subject = Noun(("a" if is_present else "no", *sought.words[1:]))
            whose = say("for {}", key) if len(value.arguments) == 1 else None
            return Statement(subject, "be", ("found", *(whose or ())))
        return None
    return _is(noun(term), code("null"), is_present)


def _test(call: Call, is_negative: bool) -> Statement | None:
    name, arguments, words = call.name, call.arguments, split_name(call.name)
    is_helper = isinstance(call.receiver, terms.TypeName) or call.receiver == terms.This()
    if name == "equals" and is_helper and len(arguments) == 2:
        return _is(noun(arguments[0]), say("equal to {}", phrase(arguments[1])), is_negative)
    if name in ("equals", "equalsIgnoreCase") and len(arguments) == 1:
        left, right = call.receiver, arguments[0]
        left, right = (right, left) if terms.is_fixed(left) else (left, right)
        if right == Literal('""'):
            return _is(noun(left), ("empty",), is_negative)
        template = "{}" if terms.is_fixed(right) else "equal to {}"
        template += " in any case" if name != "equals" else ""
        return _is(noun(left), say(template, phrase(right)), is_negative)
    if name in _RELATIONS and len(arguments) == (name != "exists"):
        subject = noun(call.receiver)
        verb, _, rest = _RELATIONS[name].partition(" ")
        complement = say(rest + " {}", phrase(arguments[0])) if arguments else ()
        return (
            Statement(subject, verb, complement, is_negative)
            if subject and complement is not None
            else None
        )
    if is_helper and len(arguments) == 1 and (words[:1] == ("is",) or name == "exists"):
        subject = noun(arguments[0])
    elif not arguments:
        subject = noun(call.receiver)
    else:
        return None
    if subject is None or not words:
        return None
    if name in _EMPTINESS and (name != "isNullOrEmpty" or not is_negative):
        return Statement(subject, "be", tuple(_EMPTINESS[name].split()), is_negative)
    if name == "exists":
        return Statement(subject, "exist", (), is_negative)
    if words[:2] == ("is", "Not"):
        return _state(subject, words[2:], not is_negative)
    if words[0] == "is":
        return _state(subject, words[1:], is_negative)
    if words[0] == "has" and (thing := noun_of(words[1:])) and name != "hasNext":
        article = "no" if is_negative else None if thing.is_plural else "a"
        return Statement(subject, "have", (*filter(None, [article]), *thing.words[1:]))
    return None


def _state(subject: Noun, words: tuple[str, ...], is_negative: bool) -> Statement | None:
    """What `isClosed`, `isDirectory` or `isCacheEnabled` says of its subject."""
    said = spoken(words)
    if not said:
        return None
    if english.is_adjective(said[-1]):
        if len(said) == 1 or said[0] in ("read", "already", "fully", "still"):
            return Statement(subject, "be", said, is_negative)
        part = noun_of(words[:-1])
        if part and subject.words == ("this", "object"):
            return Statement(part, "be", said[-1:], is_negative)
        return None
    thing = noun_of(words)
    if thing and not thing.is_plural and not subject.is_plural and said[-1] != "set":
        return Statement(subject, "be", ("a", *thing.words[1:]), is_negative)
    return None
