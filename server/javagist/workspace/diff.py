"""A unified diff of insertions. Their places are known, so it takes linear time, unlike difflib."""

import os
import re
from bisect import bisect_right
from collections import defaultdict
from collections.abc import Sequence
from itertools import accumulate
from pathlib import Path

from javagist.errors import UserError
from javagist.javadoc.insertion import Insertion, apply_insertions
from javagist.workspace.git import repository_root

_CONTEXT = 3
_SPECIAL = re.compile(rb'[\0-\x1f\x7f"\\]')
_LINE = re.compile(rb"[^\n]*\n|[^\n]+")


def patch_base(files: Sequence[Path]) -> Path:
    """The folder to apply a patch in: the current one if that holds all the files.

    `git apply` takes no path that is absolute, leads upwards or goes through a link.
    """
    here, folders = Path.cwd().resolve(), [file.resolve().parent for file in files]
    if all(folder.is_relative_to(here) for folder in folders):
        return here
    if len({folder.anchor for folder in folders}) > 1:
        raise UserError("one patch cannot hold files of several drives")
    common = Path(os.path.commonpath(folders))
    around = Path(os.path.commonpath([here, common])) if here.anchor == common.anchor else common
    return repository_root(common) or around


def file_header(path: Path, base: Path) -> bytes:
    name = os.fsencode(path.resolve().relative_to(base).as_posix())
    quoted = _SPECIAL.sub(lambda found: b"\\%03o" % ord(found[0]), name)
    form = b"%s/%s" + b"\t" * (b" " in name) if quoted == name else b'"%s/%s"'
    return b"--- %s\n+++ %s\n" % (form % (b"a", quoted), form % (b"b", quoted))


def unified_hunks(data: bytes, insertions: Sequence[Insertion]) -> bytes:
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

    output, growth = [], 0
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
    if new[0] == line:
        return [b" " + line, *(b"+" + added for added in new[1:])]
    return [b"-" + line, *(b"+" + added for added in new)]
