"""The marks in the source that switch a gate's rules off."""

import re
from bisect import bisect_left
from collections import defaultdict

from javagist.java.declarations import Declaration
from javagist.java.syntax import Source, descendants

_SWITCH = re.compile(rb"CHECKSTYLE.(OFF|ON|SUPPRESS): ([\w|]+)(?: for ([+-]\d{1,9}) lines)?")


def suppressed_warnings(declaration: Declaration) -> list[str]:
    """The strings in its `@SuppressWarnings`."""
    source, modifiers = declaration.source, declaration.node.children[0]
    if b"SuppressWarnings" not in source.data[modifiers.start_byte : modifiers.end_byte]:
        return []
    return [
        source.text(node)
        for annotation in modifiers.named_children
        if source.field(annotation, "name").rpartition(".")[2] == "SuppressWarnings"
        for node in descendants(annotation)
        if node.type == "string_fragment"
    ]


class CheckstyleComments:
    """The `CHECKSTYLE.OFF`, `ON` and `SUPPRESS` comments that Google's configuration honours."""

    def __init__(self, source: Source) -> None:
        self._switches: defaultdict[str, list[tuple[int, bool]]] = defaultdict(list)
        self._stretches: defaultdict[str, list[range]] = defaultdict(list)
        for found in _SWITCH.finditer(source.data):
            line, reach = source.lines.line_of(found.start()), int(found[3] or 1)
            for name in found[2].decode().split("|"):
                if found[1] == b"SUPPRESS":
                    self._stretches[name].append(
                        range(line + min(reach, 0), line + max(reach, 0) + 1)
                    )
                else:
                    self._switches[name].append((line, found[1] == b"OFF"))

    def silence(self, check: str, line: int) -> bool:
        """A comment may give any part of the check's name. Lines count from 0."""
        for name, switches in self._switches.items():
            before = bisect_left(switches, (line + 1, False))
            if name in check and before and switches[before - 1][1]:
                return True
        return any(
            line in lines
            for name, stretches in self._stretches.items()
            if name in check
            for lines in stretches
        )
