"""A method's facts and name, sorted out once for all that propose details."""

from collections.abc import Iterable, Sequence
from typing import TypeVar

from javagist.java.facts import kinds, terms
from javagist.java.facts.logic import alternatives, any_of
from javagist.java.facts.terms import Call, Operation, Term
from javagist.java.names import split_name
from javagist.summary.brief import Brief
from javagist.wording import english
from javagist.wording.conditions import condition
from javagist.wording.nouns import Nouns
from javagist.wording.phrases import Phrase, say
from javagist.wording.word_lists import LINKS, MOSTLY_NOUNS, words

_F = TypeVar("_F")
_LOOKUPS = words(
    """get find lookup look search resolve select fetch retrieve locate peek poll next first last
    index extract from for of value pick choose detect determine query load"""
)
_MAKING = words(
    """create parse read convert to as decode encode build open compute calculate make generate
    format try new deserialize serialize transform map infer derive guess acquire obtain download"""
)
_VAGUE = LINKS | words("the a no not all list set map string object long int")
_ADDING = ("add", "register", "put")
_QUESTIONS = words(
    """is has can should was are does must needs will may contains supports matches equals exists
    accept accepts check requires allows test have starts ends includes contain exist match
    need support"""
)


class Context:
    def __init__(self, brief: Brief) -> None:
        self.brief = brief
        self.nouns = Nouns(brief.owner, brief.parameters, is_prose=True)
        self.words = [word.lower() for word in split_name(brief.name)] or [""]
        self.guards = self.all(kinds.Guard)
        self.exits = self.all(kinds.Exit)
        self.result = next(iter(self.all(kinds.Result)), None)

    def all(self, kind: type[_F]) -> list[_F]:
        return [fact for fact in self.brief.facts if isinstance(fact, kind)]

    def shown(self, *traits: kinds.Trait) -> list[kinds.Shows]:
        return [fact for fact in self.all(kinds.Shows) if fact.trait in traits]

    @property
    def is_lookup(self) -> bool:
        """Whether the name asks for a thing, to which "if there is none" can refer."""
        verb = self.words[0]
        return verb in _LOOKUPS or not (self._is_command or verb in ("to", "as", "new", "on"))

    @property
    def is_making(self) -> bool:
        """Whether the name asks for a thing to be made, which may prove "not possible"."""
        return self.words[0] in _MAKING and self.brief.result_type is not None

    @property
    def _is_command(self) -> bool:
        verb = self.words[0]
        return english.is_clearly_verb(verb) or (english.is_verb(verb) and verb not in MOSTLY_NOUNS)

    @property
    def is_question(self) -> bool:
        is_asked = not self._is_command or self.words[0] in _QUESTIONS or self.words[0] == "get"
        is_asked |= not {"is", "are", "has", "exists"}.isdisjoint(self.words)
        return self.brief.is_boolean and is_asked

    def mentions(self, *stems: str) -> bool:
        """Whether the name already tells of it."""
        return any(word.startswith(stems) for word in self.words)

    @property
    def has_real_throw(self) -> bool:
        """Whether it throws for any reason other than a null argument."""
        return any(
            isinstance(one.outcome, kinds.Throws) and not is_trivial(one.test) for one in self.exits
        )

    def names(self, text: str) -> bool:
        """Whether the text has a word that the name has after its verb, or the result's type."""
        own = english.meanings(" ".join([*self.words[1:], self.brief.result_type or ""]))
        return not (own - _VAGUE).isdisjoint(english.meanings(text))

    def is_visible(self, test: Term) -> bool:
        """Whether a caller can tell that it holds: by the arguments, or by this object's state."""
        if is_about_arguments([test]):
            return _reads_arguments(test)
        match self.either([test]):
            case ("this", _, "is", *_) | (*_, "enabled" | "disabled"):
                return True
        return False

    def either(self, tests: Sequence[Term], *, is_negated: bool = False) -> Phrase | None:
        """That one of the tests holds, in full or not at all."""
        if not tests:
            return None
        whole = any_of(tests)
        return condition(terms.negation(whole) if is_negated else whole, self.nouns)

    def out_of_range(self, tests: Sequence[Term]) -> Phrase | None:
        """That the one argument which the tests bound from both sides is out of range."""
        bounds = set()
        for test in tests:
            is_negated = isinstance(test, Operation) and test.operator == "!"
            match terms.negation(test) if is_negated else test:
                case Operation("<" | "<=" | ">" | ">=" as sign, (terms.Argument() as subject, _)):
                    bounds.add((subject, (sign[0] == "<") != is_negated))
                case _:
                    return None
        subjects = {subject for subject, _ in bounds}
        is_range = len(subjects) == 1 and len(bounds) == 2
        return say("{} is out of range", self.nouns.phrase(subjects.pop())) if is_range else None

    def already(self, tests: Sequence[Term]) -> Phrase | None:
        """That what the method is to do has been done, if that is the one test."""
        verb = self.words[0]
        match tests:
            case [Call(terms.Field() | terms.This(), "contains", (_,))] if verb in _ADDING:
                return say("it is already " + ("registered" if verb == "register" else "present"))
            case [Call(terms.Field() | terms.This(), "containsKey", (key,))] if verb in _ADDING:
                return say("there is already an entry for {}", self.nouns.phrase(key))
            case [Operation("!=", (terms.Field(name), terms.NULL))] if name.lower().endswith(
                self.words[-1]
            ):
                return (
                    say("it is already set")
                    if verb == "set"
                    else say("it already exists")
                    if verb == "create" and not english.is_plural(self.words[-1])
                    else None
                )
            case [terms.Field() | Call(terms.This() | terms.Field(), _, ())]:
                match self.either(tests):
                    case ("this", owner, "is", state) if len(verb) > 3 and state.startswith(
                        verb[:4]
                    ):
                        return ("this", owner, "is", "already", state)
        return None


def is_about_arguments(tests: Iterable[Term]) -> bool:
    """Whether the arguments alone decide them."""
    return not any(
        isinstance(part, terms.Field | terms.This | terms.Unknown)
        for test in tests
        for part in terms.subterms(test)
    )


def _reads_arguments(test: Term) -> bool:
    """Whether it looks at an argument, and looks nothing up by one."""
    inner = list(terms.subterms(test))
    is_lookup = any(
        isinstance(one, Call)
        and one.arguments
        and (isinstance(one.receiver, terms.Constant) or one.name.startswith(("get", "find")))
        and one.name != "equals"
        for one in inner
    )
    return not is_lookup and any(isinstance(one, terms.Argument) for one in inner)


def is_trivial(test: Term | None) -> bool:
    """Whether it only tests arguments for null."""
    return test is not None and all(map(is_null_argument, alternatives(test)))


def is_null_argument(test: Term) -> bool:
    match test:
        case Operation("==", (terms.Argument(), terms.NULL)):
            return True
    return False


def lacks_argument(test: Term) -> bool:
    """Whether it finds an argument to be null, empty or blank."""
    match test:
        case Call(terms.Argument(), name, ()) | Call(terms.TypeName(), name, (terms.Argument(),)):
            return name in ("isEmpty", "isBlank", "isNullOrEmpty")
        case Operation("==", (size, terms.Literal("0"))):
            match size:
                case Call(terms.Argument(), name, ()) | terms.Member(terms.Argument(), name):
                    return name in ("size", "length")
    return is_null_argument(test)


def missing(test: Term) -> Term | None:
    """What the test finds to be null, empty or not there, unless that is an argument."""
    subject: Term | None = None
    match test:
        case Operation("==", (one, terms.NULL)) | terms.Call(one, "isEmpty", ()):
            subject = one
        case terms.Call(terms.TypeName(), "isEmpty" | "isNull" | "isBlank", (one,)):
            subject = one
        case Operation("==", (terms.Call(one, "size", ()), terms.Literal("0"))):
            subject = one
        case Operation("==", (terms.Local() as one, terms.Literal("-1"))):
            subject = one
        case Operation("<", (terms.Local(_, _, terms.Call()) as one, terms.Literal("0"))):
            subject = one
        case Operation(
            "!", (terms.Call(one, "containsKey" | "contains" | "isPresent" | "hasNext"),)
        ):
            subject = one
    is_given = subject is None or isinstance(
        terms.value_of(subject), terms.Argument | terms.Unknown
    )
    return None if is_given else subject
