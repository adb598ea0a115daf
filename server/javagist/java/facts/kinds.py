"""The kinds of fact. Each holds on every path that reaches it without throwing first."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from enum import Enum, auto

from tree_sitter import Node

from javagist.java.facts.terms import Call, Term


@dataclass(frozen=True, slots=True)
class Throws:
    exception: str
    """Empty if it is not known, or if the method may catch it."""
    qualifier: str = ""
    message: str = field(default="", compare=False)
    """Its literal text, with `{}` for each part that is worked out."""


@dataclass(frozen=True, slots=True)
class Returns:
    value: Term | None
    """None in a void method."""
    is_idle: bool = False
    """Whether the method has had no effect by then."""


Outcome = Throws | Returns


@dataclass(frozen=True, slots=True)
class Guard:
    """`if (condition) return …;`, or a throw, with no earlier return that could get there first.

    The condition is about the arguments and the state that the method is called with.
    """

    condition: Term
    outcome: Outcome


@dataclass(frozen=True, slots=True)
class Validates:
    """A check of a condition by a helper whose exception is not known."""

    condition: Term


@dataclass(frozen=True, slots=True)
class Catches:
    """What becomes of any such exception in the method. With no outcome, it carries on."""

    exceptions: tuple[str, ...]
    outcome: Outcome | None
    logs: bool


@dataclass(frozen=True, slots=True)
class Lazy:
    """The result is made when first asked for, and kept in a field or under a key in a map."""

    is_keyed: bool


@dataclass(frozen=True, slots=True)
class Search:
    """A loop that returns at the first element that passes a test."""

    otherwise: Outcome


@dataclass(frozen=True, slots=True)
class Fallback:
    """How the method ends when none of its earlier returns is taken."""

    outcome: Outcome


@dataclass(frozen=True, slots=True)
class Stub:
    """The body is empty, or only returns a fixed value, or only throws."""

    outcome: Outcome
    is_default: bool = False
    """Whether it is there to be overridden."""


@dataclass(frozen=True, slots=True)
class Exit:
    """One of several ways to end. All are listed, but for the end of a void body."""

    outcome: Outcome
    test: Term | None = None
    """The nearest condition that leads here. Others may have to hold too."""
    caught: tuple[str, ...] = ()
    """The exceptions of the catch that it is in."""
    unmatched: Term | None = None
    """The subject of the switch, if no case has matched."""
    is_guard: bool = False
    """Whether it throws, and a `Guard` has the whole of its condition."""


class Trait(Enum):
    NULLABLE = auto()
    RECURSES = auto()
    CLIMBS_SUPERCLASSES = auto()
    ASKS_PARENT = auto()
    NOTIFIES = auto()
    REPAINTS = auto()
    CLOSES = auto()
    FLUSHES = auto()
    MAKES_DIRECTORIES = auto()
    WAITS = auto()
    RUNS_IN_BACKGROUND = auto()
    RUNS_ON_UI_THREAD = auto()
    USES_UTF_8 = auto()
    IGNORES_CASE = auto()
    SORTS = auto()
    REQUIRES_OPEN = auto()
    TRANSACTIONAL = auto()
    CACHES = auto()
    REPLACES_ALL = auto()
    REPLACES_ENTRY = auto()
    COPIES_ARGUMENT = auto()
    CHECKS = auto()
    AUTHORIZES = auto()
    DEMANDS_PRESENCE = auto()
    LOGS_ERRORS = auto()
    IGNORES_ERRORS = auto()
    RETRIES = auto()
    PUBLISHES = auto()
    INVALIDATES = auto()
    MARKS_CHANGED = auto()
    COMMITS = auto()
    YIELDS_TO_BEAN = auto()
    SCHEDULED = auto()
    OVERWRITES = auto()
    CONTINUES = auto()
    EXITS = auto()
    CHANGES_ARGUMENT = auto()


@dataclass(frozen=True, slots=True)
class Shows:
    """A trait that shows in an annotation, or in a call of a well-known method on some path."""

    trait: Trait
    subject: Term | None = None


@dataclass(frozen=True, slots=True)
class Declares:
    """The simple names in the `throws` clause."""

    exceptions: tuple[str, ...]


@dataclass(frozen=True, slots=True)
class Substitutes:
    """The value that is used in place of an argument that is null."""

    argument: Term
    value: Term


@dataclass(frozen=True, slots=True)
class Collects:
    """The method's one loop acts on just those elements that meet the condition."""

    condition: Term


@dataclass(frozen=True, slots=True)
class Defaults:
    """The method only calls an overload, filling in these of its parameters.

    Their names are empty if the overload is not known.
    """

    values: tuple[tuple[str, Term], ...]


@dataclass(frozen=True, slots=True)
class Result:
    """What the main path returns; `This` for a fluent method."""

    value: Term
    is_whole: bool
    """Whether it is the only value that the method can return."""


@dataclass(frozen=True, slots=True)
class Assigns:
    target: Term
    operator: str
    """`=`, `+=`, `++` and so on."""
    value: Term


@dataclass(frozen=True, slots=True)
class Either:
    """An `if` and its `else`, each of which is one call."""

    condition: Term
    first: Call
    second: Call


@dataclass(frozen=True, slots=True)
class Locks:
    """The bulk of the method runs under this lock or monitor."""

    lock: Term


@dataclass(frozen=True, slots=True)
class Changes:
    """The fields that are assigned on some path, and the collections that are plainly changed."""

    fields: tuple[str, ...]
    is_sure: bool
    """Whether every call that does not throw changes them all."""


Fact = (
    Guard
    | Validates
    | Catches
    | Lazy
    | Search
    | Fallback
    | Stub
    | Exit
    | Shows
    | Declares
    | Substitutes
    | Collects
    | Defaults
    | Result
    | Either
    | Locks
    | Changes
)
Located = tuple[Fact, Sequence[Node]]
"""A fact and the code that it was read from."""
