"""Which methods should have a comment, when many are written or counted at once."""

from dataclasses import dataclass
from enum import StrEnum

from javagist.java.comments import is_generated
from javagist.java.declarations import Method, methods
from javagist.java.syntax import Source

CONFIDENT = 0.9


class Visibility(StrEnum):
    PUBLIC = "public"
    PROTECTED = "protected"
    PACKAGE = "package"
    PRIVATE = "private"


class Skip(StrEnum):
    GENERATED = "in a generated file"
    LOCAL = "in an anonymous class, a local class or an enum constant"
    OVERRIDE = "marked @Override"
    HIDDEN = "below the chosen visibility"
    ACCESSOR = "accessors"
    DOCUMENTED = "already documented"
    UNSURE = "below the minimum confidence"


@dataclass(frozen=True)
class Policy:
    visibility: Visibility = Visibility.PRIVATE
    """The least visible that is included."""
    skip_accessors: bool = False
    min_confidence: float = CONFIDENT

    def sort(
        self, source: Source, start: int = 0, end: int | None = None
    ) -> list[tuple[Method, Skip | None]]:
        """Each method that touches the range, with the reason to leave it alone if there is one."""
        generated = Skip.GENERATED if is_generated(source) else None
        return [(one, generated or self.reason(one)) for one in methods(source, start, end)]

    def reason(self, method: Method) -> Skip | None:
        levels = list(Visibility)
        if method.is_local:
            return Skip.LOCAL
        if "Override" in method.annotations:
            return Skip.OVERRIDE
        if levels.index(Visibility(method.visibility)) > levels.index(self.visibility):
            return Skip.HIDDEN
        if self.skip_accessors and method.is_accessor:
            return Skip.ACCESSOR
        return Skip.DOCUMENTED if method.doc_nodes else None
