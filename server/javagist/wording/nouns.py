"""Terms as noun phrases that a caller understands. None means that it cannot be said well."""

from collections.abc import Sequence

from javagist.java.declarations import Parameter
from javagist.java.facts import terms
from javagist.java.facts.terms import Call, Operation, Term, is_empty_value, value_of
from javagist.java.names import split_name
from javagist.wording.english import is_verb
from javagist.wording.naming import Noun, noun_of, shortens, type_noun, variable_noun
from javagist.wording.phrases import Phrase, code
from javagist.wording.word_lists import MOSTLY_NOUNS

_MAX_CONSTANT = 44
_MAX_CODE = 80
_MAX_LITERAL = 30
_PRECEDENCE = ["||", "&&", "|", "^", "&", "== !=", "< > <= >=", "<< >> >>>", "+ -", "* / %"]
_LEVELS = {sign: level for level, signs in enumerate(_PRECEDENCE) for sign in signs.split()}
_NOT_INSTANCES = ("base", "utility", "support", "helper", "information", "data", "test", "main")
_MEASURES = {"size": "size", "length": "length", "ordinal": "ordinal", "hashCode": "hash code"}


class Nouns:
    """Words terms for the reader of one method's signature. What has no words stays code."""

    def __init__(
        self, owner: str, parameters: Sequence[Parameter], *, is_prose: bool = False
    ) -> None:
        """In prose, an only parameter whose name is no noun is "the argument"."""
        self._owner, self._parameters = owner, parameters
        self._nameless = Noun(("the", "argument")) if is_prose and len(parameters) == 1 else None

    @property
    def this(self) -> Noun:
        """ "this connection", in `PooledConnectionImpl`."""
        last = split_name(self._owner.removesuffix("Impl"))[-1:]
        said = noun_of(last)
        is_apt = said and not said.is_plural and said.words[1] not in _NOT_INSTANCES
        return Noun(("this", *(said.words[1:] if said and is_apt else ("object",))))

    def phrase(self, term: Term) -> Phrase | None:
        found = self.noun(term)
        return found.words if found else None

    def noun(self, term: Term) -> Noun | None:
        match term := value_of(term):
            case terms.Argument(name, written):
                return self._argument(name, written)
            case terms.Field(name):
                return self._own(variable_noun(name.removeprefix("this."))) or Noun(code(name))
            case _ if is_empty_value(term):
                return Noun(("an", "empty", _container(term)))
            case terms.Constant(name):
                return _constant(name)
            case terms.Literal(text):
                return _literal(text)
            case terms.This(False):
                return self.this
            case terms.Element():
                return Noun(("it",))
            case Call(terms.TypeName("System"), "currentTimeMillis" | "nanoTime", ()):
                return Noun(("the", "current", "time"))
            case Call(terms.Field() as holder, "get", ()):
                return self.noun(holder)
            case Call(owner, name, ()) | terms.Member(owner, name):
                return self._property(value_of(owner), name, is_call=isinstance(term, Call))
        return None

    def _argument(self, name: str, written: str) -> Noun:
        said = variable_noun(name) if written != "boolean" and not shortens(name, written) else None
        if said is None and [one.type for one in self._parameters].count(written) == 1:
            said = type_noun(written)
            if said in (variable_noun(one.name) for one in self._parameters):
                said = None
        if said and said.words[1:] == self.this.words[1:] and self.this.words[1] != "object":
            return Noun(("the", "given", *said.words[1:]))
        return said or self._nameless or Noun(code(name))

    def _own(self, said: Noun | None) -> Noun | None:
        """The object's own, told apart from a parameter that goes by the same words."""
        if said and any(said == self._argument(*one) for one in self._parameters):
            return said._replace(words=("the", "current", *said.words[1:]))
        return said

    def _property(self, owner: Term, name: str, is_call: bool) -> Noun | None:
        words = split_name(name)
        if name in _MEASURES:
            words = tuple(_MEASURES[name].split())
        elif words[:1] == ("get",):
            words = words[1:]
        elif is_call and words and is_verb(words[0]) and words[0] not in MOSTLY_NOUNS:
            return None
        said = noun_of(words)
        if said is None or said.words[-1] in ("next", "previous", "last", "first", "instance"):
            return None
        if owner == terms.This():
            return self._own(said)
        if isinstance(owner, terms.Element):
            return Noun(("its", *said.words[1:]), said.is_plural)
        whose = self.phrase(owner)
        if whose is None or "of" in whose or terms.is_fixed(owner):
            return None
        return Noun((*said.words, "of", *whose), said.is_plural)


def source_text(term: Term) -> str | None:
    """The term as short Java, with locals replaced by their values."""
    text = _java(term, 0, 6)  # A part that cannot be written leaves a NUL, which is not legible.
    return text if text and len(text) <= _MAX_CODE and _is_legible(text) else None


def _is_legible(text: str) -> bool:
    """Bytes that were not UTF-8 have become U+FFFD."""
    return text.isprintable() and "\ufffd" not in text


def _literal(text: str) -> Noun | None:
    if text == '""':
        return Noun(("an", "empty", "string"))
    if text[:1] in "\"'":
        return Noun(code(text)) if len(text) <= _MAX_LITERAL and _is_legible(text) else None
    if text[:1].isalpha():
        return Noun(code(text))
    is_decimal = not text.lower().lstrip("-").startswith("0x")
    return Noun(code(text.rstrip("lLfFdD") if is_decimal else text.rstrip("lL")))


def _container(empty: Term) -> str:
    name = empty.type if isinstance(empty, terms.New) else repr(empty)
    if name.endswith("[]"):
        return "array"
    kinds = ("Optional", "List", "Set", "Map", "Stream", "Iterator", "Array")
    return next((kind.lower() for kind in kinds if kind in name or kind.upper() in name), "result")


def _constant(name: str) -> Noun | None:
    owner, _, last = name.rpartition(".")
    if owner == "Boolean" and last in ("TRUE", "FALSE"):
        return Noun(code(last.lower()))
    if last == "EMPTY" and owner.startswith("String"):
        return _literal('""')
    if last == "NaN" or (last == "ZERO" and owner.startswith("Big")):
        return Noun(("NaN" if last == "NaN" else "zero",))
    if last.startswith("DEFAULT_") and (said := noun_of(split_name(last.lower()))):
        return said
    return Noun(code(name)) if len(name) <= _MAX_CONSTANT else None


def _java(term: Term, level: int, depth: int) -> str | None:
    """`level` is the precedence of the operator around it."""

    def inner(operand: Term, at: int = len(_PRECEDENCE)) -> str:
        return (_java(operand, at, depth - 1) if depth else None) or "\0"

    match value_of(term):
        case terms.Argument(name, _) | terms.Field(name) | terms.Constant(name):
            return name
        case terms.TypeName(name) | terms.Literal(name):
            return name
        case terms.This(is_super):
            return "super" if is_super else "this"
        case terms.Member(owner, name):
            return f"{inner(owner)}.{name}"
        case Call(owner, name, arguments) if len(arguments) <= 3:
            prefix = "" if owner == terms.This() else inner(owner) + "."
            return f"{prefix}{name}({', '.join(inner(one, 0) for one in arguments)})"
        case Operation("[]", (array, index)):
            return f"{inner(array)}[{inner(index, 0)}]"
        case Operation("instanceof", (subject, tested)):
            text = f"{inner(subject)} instanceof {inner(tested)}"
            return f"({text})" if level > _LEVELS["<"] else text
        case Operation("-" | "!" | "~" as sign, (operand,)):
            return sign + inner(operand)
        case Operation(sign, (left, right)) if sign in _LEVELS:
            text = f"{inner(left, _LEVELS[sign])} {sign} {inner(right, _LEVELS[sign] + 1)}"
            return f"({text})" if _LEVELS[sign] < level else text
    return None
