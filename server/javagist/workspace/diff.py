"""A unified diff of insertions. Their places are known, so it takes linear time, unlike difflib."""

import os
import re
from bisect import bisect_right
from collections import defaultdict
from collections.abc import Sequence
from itertools import accumulate
from pathlib import Path

from javagist.javadoc.insertion import Insertion, apply_insertions

_CONTEXT = 3
_LINE = re.compile(rb"[^\n]*\n|[^\n]+")


def unified_diff(path: Path, data: bytes, insertions: Sequence[Insertion]) -> bytes:
    lines: list[bytes] = _LINE.findall(data)
    starts = [0, *accumulate(map(len, lines))]
    by_line = defaultdict(list)
    for offset, text in insertions:
        number = bisect_right(starts, offset) - 1
        by_line[number].append(Insertion(offset - starts[number], text))
    hunks: list[list[int]] = []
    for number in by_line:
        if hunks and number - hunks[-1][1] <= _CONTEXT:
            hunks[-1][1] = min(number + _CONTEXT + 1, len(lines))
        else:
            hunks.append([max(number - _CONTEXT, 0), min(number + _CONTEXT + 1, len(lines))])

    name = os.fsencode(path.as_posix().lstrip("/"))
    name += b"\t" * (b" " in name)
    output, growth = [b"--- a/%s\n+++ b/%s\n" % (name, name)], 0
    for first, last in hunks:
        body = [row for at in range(first, last) for row in _rows(lines[at], by_line.get(at, []))]
        old, new = last - first, sum(not row.startswith(b"-") for row in body)
        output.append(b"@@ -%d,%d +%d,%d @@\n" % (first + 1, old, first + 1 + growth, new))
        output += [
            row if row.endswith(b"\n") else row + b"\n\\ No newline at end of file\n"
            for row in body
        ]
        growth += new - old
    return b"".join(output)


def _rows(line: bytes, insertions: list[Insertion]) -> list[bytes]:
    new: list[bytes] = _LINE.findall(apply_insertions(line, insertions))
    if new[-1] == line:
        return [*(b"+" + added for added in new[:-1]), b" " + line]
    return [b"-" + line, *(b"+" + added for added in new)]
