"""Puts steps on lines, in source order and always under their conditions."""

from collections import Counter
from collections.abc import Sequence
from enum import Enum, auto
from itertools import zip_longest
from typing import NamedTuple

from javagist.outline.ranking import ranked
from javagist.outline.steps import NOTHING, Branch, Item, Kind, Step, steps_in
from javagist.outline.text import MORE, Label, Line, Spans, width
from javagist.wording.phrases import Code

WHICH = ", which"
_WIDTH = 170
"""The characters up to which steps share a line."""
_SECOND_CHANCES = 6
_EXITS = {Kind.REFUSAL: "refuses", Kind.RETURN: "returns"}
_NOUNS = {Kind.REFUSAL: "refusal", Kind.RETURN: "return"}


class _Shape(Enum):
    STEPS = auto()
    BRANCH = auto()
    NESTED = auto()
    """A branch within a branch. Anything after it on its line could belong to either."""
    SEVERAL = auto()
    """Branches side by side, which no heading may precede on their line."""


class _Row(NamedTuple):
    spans: Spans
    shape: _Shape = _Shape.STEPS
    depth: int = 0

    @property
    def is_branch(self) -> bool:
        return self.shape is not _Shape.STEPS


class Layout:
    """As many of the best steps as fit in `room` lines. If it `is_whole`, one more may be used."""

    def __init__(self, items: Sequence[Item], room: int, *, is_whole: bool) -> None:
        self._items, self._room = items, room
        self._around = dict(steps_in(items))
        self._is_dense = False
        self.shown = ranked(items)
        """The best first."""
        if not self.fits():
            self._is_dense = True
            if len(self._all_rows()) == room + 1 and is_whole:
                self._room += 1  # Saying that something is left out would take that line too.
            elif not self.fits():
                self._choose(self.shown)

    def fits(self) -> bool:
        return len(self._all_rows()) <= self._room

    def lines(self) -> list[Line]:
        lines = []
        for spans, _, depth in self._all_rows():
            if not depth and (isinstance(spans[0], Code) or not spans[0][0].isalpha()):
                spans = (Label("does"), " ", *spans)
            first = spans[0]
            if not depth:
                first = type(first)(first.capitalize())
            lines.append(Line((first, *spans[1:]), depth))
        return lines

    def left_out(self) -> str:
        """A count such as "2 more returns, 1 more step", or nothing."""
        heads = {branch.head for step in self.shown for branch in self._around[step]}
        missing = self._around.keys() - set(self.shown) - heads
        counts = Counter(
            _NOUNS.get(step.kind, "step")
            for step in self._around
            if step in missing and _counts(step)
        )
        return ", ".join(
            f"{count} more {noun}{'s' * (count != 1)}" for noun, count in sorted(counts.items())
        )

    def _choose(self, order: list[Step]) -> None:
        low, high = 0, len(order)
        while low < high:
            middle = (low + high + 1) // 2
            self.shown = order[:middle]
            low, high = (middle, high) if self.fits() else (low, middle - 1)
        self.shown = order[:low]
        for step in order[low + 1 : low + 1 + _SECOND_CHANCES]:
            self.shown.append(step)
            if not self.fits():
                self.shown.pop()

    def _all_rows(self) -> list[_Row]:
        kept: set[Item] = set(self.shown)
        kept.update(branch for step in self.shown for branch in self._around[step])
        return self._rows(self._items, kept, is_top=True)

    def _rows(self, items: Sequence[Item], kept: set[Item], *, is_top: bool = False) -> list[_Row]:
        for index in range(len(items) - 1, 0, -1):
            if isinstance(item := items[index], Branch) and item.is_alternative and item in kept:
                kept.add(items[index - 1])
        rows: list[_Row] = []
        is_after_gap = is_beside = False
        comment: Spans = ()
        before: Item | None = None
        for item, following in zip_longest(items, items[1:]):
            if item not in kept:
                is_after_gap |= (isinstance(item, Branch) and _hides(item)) or _counts(item)
                continue
            new = self._branch(item, kept) if isinstance(item, Branch) else [_Row(_said(item))]
            if isinstance(item, Step) and item.kind is Kind.COMMENT and following in kept:
                comment = item.spans
                continue
            if comment:
                new[0], comment = _commented(new[0], comment), ()
                is_beside &= self._is_dense
            is_exit = _is_exit(item)
            if is_beside and isinstance(item, Branch) and new[0].is_branch:
                is_beside = self._may_follow(item, before, rows[-1])
                is_beside &= len(new) == 1 or not rows[-1].is_branch
            elif is_beside:
                is_beside = not rows[-1].is_branch and not (is_exit and is_top)
            if is_beside and (joined := _joined(rows[-1], new[0], is_after_gap=is_after_gap)):
                rows[-1:] = [joined, *new[1:]]
            else:
                if is_after_gap and rows and not rows[-1].is_branch and not rows[-1].depth:
                    rows[-1] = rows[-1]._replace(spans=(*rows[-1].spans, f", {MORE}"))
                elif is_after_gap and not new[0].is_branch and not (is_exit and is_top):
                    new[0] = new[0]._replace(spans=(f"{MORE}, ", *new[0].spans))
                rows += new
            is_after_gap, is_beside, before = False, len(new) == 1 and not is_exit, item
        if is_after_gap and is_beside and not rows[-1].is_branch:
            rows[-1] = rows[-1]._replace(spans=(*rows[-1].spans, f", {MORE}"))
        return rows

    def _may_follow(self, item: Branch, before: Item | None, left: _Row) -> bool:
        """Whether it may go on the line before, without seeming to be under a condition there."""
        if item.is_alternative:
            return True
        if not left.is_branch or not isinstance(before, Branch):
            return self._is_dense
        is_closed = item.is_case or (len(before.children) == 1 and _is_exit(before.children[0]))
        return self._is_dense and is_closed and not item.is_catch

    def _branch(self, branch: Branch, kept: set[Item]) -> list[_Row]:
        heading = (*_said(branch.head), *branch.heading) if branch.head else branch.heading
        rows = self._rows(branch.children, kept)
        if not rows:
            if branch.head:
                return [_Row(_said(branch.head))]
            return [_Row((*heading, ": ", MORE if _hides(branch) else NOTHING), _Shape.BRANCH)]
        only = branch.children[0] if len(branch.children) == 1 else None
        if branch.is_condition and isinstance(only, Step) and _is_exit(only):
            return [_Row(_guard(only, heading), _Shape.BRANCH)]
        first = rows[0]
        if (
            len(rows) == 1
            and first.shape is not _Shape.SEVERAL
            and (width(heading) + width(first.spans) <= _WIDTH or (not first.is_branch and only))
        ):
            shape = _Shape.NESTED if first.is_branch else _Shape.BRANCH
            return [_Row((*heading, " " if heading[-1] == WHICH else ": ", *first.spans), shape)]
        indented = [row._replace(depth=row.depth + 1) for row in rows]
        return [_Row((*heading, ":"), _Shape.BRANCH), *indented]


def _joined(left: _Row, right: _Row, *, is_after_gap: bool) -> _Row | None:
    is_nested = _Shape.NESTED in (left.shape, right.shape)
    if is_nested or width(left.spans) + width(right.spans) > _WIDTH:
        return None
    gap = f"{MORE}, " * is_after_gap
    if right.is_branch:
        return _Row((*left.spans, "; " + gap, *right.spans), _Shape.SEVERAL)
    return _Row(
        (*left.spans, ", " + gap + "then " * isinstance(right.spans[0], Label), *right.spans)
    )


def _is_exit(item: Item) -> bool:
    return isinstance(item, Step) and item.kind in _EXITS


def _said(step: Step) -> Spans:
    if step.kind not in _EXITS:
        return step.spans
    glue = " with " if step.kind is Kind.REFUSAL else " "
    return (Label(_EXITS[step.kind]), *([glue] if step.spans else []), *step.spans)


def _commented(row: _Row, comment: Spans) -> _Row:
    if not row.is_branch and not isinstance(row.spans[0], Label):
        return row._replace(spans=(*comment, ": ", *row.spans))
    end = len(row.spans) - (row.spans[-1] == ":")
    return row._replace(spans=(*row.spans[:end], " (", *comment, ")", *row.spans[end:]))


def _guard(outcome: Step, condition: Spans) -> Spans:
    if outcome.kind is Kind.REFUSAL:
        return (Label(_EXITS[outcome.kind]), " ", *condition, ": ", *outcome.spans)
    return (*_said(outcome), " ", *condition)


def _counts(item: Item) -> bool:
    return isinstance(item, Step) and item.kind not in (Kind.PLUMBING, Kind.COMMENT)


def _hides(branch: Branch) -> bool:
    return any(_counts(step) for step, _ in steps_in([branch]))
