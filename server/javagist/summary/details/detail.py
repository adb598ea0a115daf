"""A detail, its kinds, and the forms of gist that it can follow."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from enum import Enum, StrEnum, auto

from javagist.java.facts.kinds import Fact
from javagist.wording.phrases import Code, Phrase

_MAX_WORDS = 18
_READABLE_CODE = re.compile(
    r"null|true|false|-?\d{1,6}(?:\.\d+)?|\"[^\\]{1,16}\"|'[^\\]'"
    r"|(?:[A-Z]\w*\.)?[A-Z][A-Z\d_]+|[A-Z]\w*(?:Exception|Error)"
)


class Form(Enum):
    VALUE = auto()
    """ "Returns the ..."."""
    QUESTION = auto()
    """ "Returns true if ..." or "Returns whether ..."."""
    CHECK = auto()
    """ "Checks whether ...". It takes a question's words unless it has its own."""
    ACTION = auto()
    """Any other verb: "Finds ...", "Removes ..."."""


class Kind(StrEnum):
    """From the most useful to the least."""

    DOES_NOTHING = auto()
    ALWAYS_THROWS = auto()
    ALWAYS_RETURNS = auto()
    FIRST_USE = auto()
    CREATES_IF_ABSENT = auto()
    CACHES = auto()
    GIVEN_DEFAULT = auto()
    NULL_IF_NONE = auto()
    EMPTY_IF_NONE = auto()
    VALUE_IF_NONE = auto()
    NULL_FROM_LOOKUP = auto()
    VALUE_ON_FAILURE = auto()
    VALUE_IF_ARGUMENT = auto()
    VALUE_IF_STATE = auto()
    UNCHANGED_IF = auto()
    DEFAULTS_TO = auto()
    FALLS_BACK = auto()
    NULL_REMOVES = auto()
    THROWS_IF_NONE = auto()
    THROWS_IF_UNSUPPORTED = auto()
    THROWS_IF_ARGUMENT = auto()
    THROWS_IF_STATE = auto()
    THROWS_AS_MESSAGE_SAYS = auto()
    UNLESS_ALREADY = auto()
    IF_PRESENT = auto()
    SKIPS_IF_ARGUMENT = auto()
    SKIPS_IF_STATE = auto()
    LOGS_ERRORS = auto()
    IGNORES_ERRORS = auto()
    CONTINUES = auto()
    FALSE_ON_FAILURE = auto()
    FALSE_IF = auto()
    WHETHER_PRESENT = auto()
    WHETHER_CHANGED = auto()
    ANSWER_IF = auto()
    DEFAULT_SETTING = auto()
    DEFAULT_NUMBER = auto()
    DEFAULT_FLAG = auto()
    DEFAULT_ABSENT = auto()
    DEFAULT_CONSTANT = auto()
    DEFAULT_OWN = auto()
    NULL_MEANS_DEFAULT = auto()
    COMPARES_BY = auto()
    IGNORES_CASE = auto()
    REPLACES_ALL = auto()
    READ_ONLY = auto()
    COPY = auto()
    LIVE_VIEW = auto()
    SORTED = auto()
    DISTINCT = auto()
    FILTERED = auto()
    UNIT = auto()
    CLAMPED = auto()
    ROUNDED = auto()
    TEXT_FORM = auto()
    NEW_EACH_TIME = auto()
    CHANGES_ARGUMENT = auto()
    EXITS = auto()
    CLOSES = auto()
    BACKGROUND = auto()
    MAKES_DIRECTORIES = auto()
    NOTIFIES = auto()
    REPLACES_ENTRY = auto()
    PREVIOUS_VALUE = auto()
    SEARCHES_UPWARDS = auto()
    NULLABLE = auto()
    NULL_IF_IMPOSSIBLE = auto()
    THROWS_IF_CHECK_FAILS = auto()
    THROWS_IF_INVALID = auto()
    THROWS_IF_CLOSED = auto()
    AUTHORIZES = auto()
    RETRIES = auto()
    UNLESS_DEFINED = auto()
    SIDE_EFFECT = auto()
    SCHEDULED = auto()
    HOW_MANY = auto()
    WHETHER_SUCCEEDED = auto()
    RETURNS_ARGUMENT = auto()
    WRAPS_ERRORS = auto()
    THROWS_ON_FAILURE = auto()
    RECURSIVE = auto()
    WAITS = auto()
    COPIES_ARGUMENT = auto()
    ENCODING = auto()
    FLUSHES = auto()
    REPAINTS = auto()
    THROWS_IF_NULL = auto()
    ASYNCHRONOUS = auto()
    TRANSACTION = auto()
    OPTIONAL = auto()
    FLUENT = auto()


@dataclass(frozen=True, slots=True)
class Detail:
    kind: Kind
    facts: tuple[Fact, ...]
    """Those that it was read from."""
    clauses: tuple[tuple[Form, Phrase], ...]
    alone: Phrase | None = None
    """A whole summary, where the fact can be one: "does nothing"."""

    def after(self, form: Form) -> Phrase | None:
        """The words that follow a gist of that form, from the comma on."""
        return next((words for fits, words in self.clauses if fits is form), None)


def detail(
    kind: Kind,
    facts: Iterable[Fact],
    *,
    value: Phrase | None = None,
    question: Phrase | None = None,
    check: Phrase | None = None,
    action: Phrase | None = None,
    alone: Phrase | None = None,
) -> Detail | None:
    """Leaves out each wording that is long or would show code. None if that leaves nothing."""
    offered = zip(Form, (value, question, check or question, action), strict=True)
    clauses = tuple((form, words) for form, words in offered if words and _is_readable(words))
    alone = alone if alone and _is_readable(alone) else None
    return Detail(kind, tuple(facts), clauses, alone) if clauses or alone else None


def after_any(kind: Kind, facts: Iterable[Fact], words: Phrase | None) -> Detail | None:
    return detail(kind, facts, value=words, question=words, action=words)


def _is_readable(words: Phrase) -> bool:
    spans = (word for word in words if isinstance(word, Code))
    return len(words) <= _MAX_WORDS and all(map(_READABLE_CODE.fullmatch, spans))
