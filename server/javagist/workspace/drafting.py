"""Works out the comments that `write` adds to some files, and writes nothing."""

import re
from bisect import bisect_right
from collections.abc import Iterator
from enum import Enum, auto
from itertools import accumulate
from pathlib import Path
from typing import NamedTuple

from javagist.errors import UserError
from javagist.javadoc.layout import Style
from javagist.javadoc.writer import Documented, Tally, documented, to_summarise
from javagist.workspace.diff import unified_hunks
from javagist.workspace.java_file import JavaFile, Rewrite
from javagist.workspace.plan import Change
from javagist.workspace.settings import style_for
from javagist.workspace.summarising import SweepModel
from javagist.workspace.sweep import Portion

_LINE_END = re.compile(r"\r\n?|\n")


class Purpose(Enum):
    WRITING = auto()
    PATCH = auto()
    """A diff in each file's own encoding, for `git apply`."""
    PLAN = auto()
    """A diff in UTF-8, to be read before the plan is applied."""


class Unsure(NamedTuple):
    """A sentence to review. The line is its declaration's, once the file is written."""

    confidence: float
    path: Path
    line: int
    name: str
    text: str


class Draft(NamedTuple):
    rewrite: Rewrite
    change: Change
    hunks: bytes
    by_writer: int
    """How many of its comments have the writer's words."""
    unsure: list[Unsure]


def drafts(model: SweepModel, purpose: Purpose, portion: Portion) -> tuple[list[Draft], Tally]:
    """The tally is of what is left undone."""
    drafted, left = [], Tally()
    judged = list(portion.judged())
    wanted = [(file, to_summarise(places)) for file, places in judged]
    summaries = {
        declaration: summary
        for _, found, summarised in model.summarised(wanted, portion.finder)
        for declaration, summary in zip(found, summarised, strict=True)
    }
    for file, places in judged:
        settings = file.settings
        with portion.handling(file.path):
            has_work = any(place.mendable for place in places)
            style = style_for(file.path, file.source, settings) if has_work else Style()
            done = documented(places, summaries, settings.policy, style, with_tags=settings.tags)
            left.add_undone(done.tally)
            if done.insertions:
                drafted.append(_draft(file, done, purpose))
    return drafted, left


def _draft(file: JavaFile, done: Documented, purpose: Purpose) -> Draft:
    insertions, tally, _ = done
    rewrite = file.with_insertions(insertions)
    hunks = b"" if purpose == Purpose.WRITING else unified_hunks(file.source.data, insertions)
    if purpose == Purpose.PLAN:
        rewrite.check_writable()
    elif purpose == Purpose.PATCH:
        if file.encoded(b"@@ -+\n") != b"@@ -+\n":
            raise UserError(
                f"`git apply` takes no patch in {file.encoding}; use --plan to review this file"
            )
        hunks = file.encoded(hunks)
    change = Change.of(file, insertions, tally.written, tally.completed)
    return Draft(rewrite, change, hunks, tally.by_writer, list(_unsure(file, done)))


def _unsure(file: JavaFile, done: Documented) -> Iterator[Unsure]:
    offsets = [offset for offset, _ in done.insertions]
    added = [0, *accumulate(len(_LINE_END.findall(text)) for _, text in done.insertions)]
    for confidence, declaration, text in done.doubts:
        line = declaration.line + added[bisect_right(offsets, declaration.name_node.start_byte)]
        yield Unsure(confidence, file.path, line, declaration.name, text)
