"""What the terminal and the page both show: the sentence in parts, and the source in pieces."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from javagist.explanation.evidence import Explanation, Word
from javagist.explanation.spans import Span
from javagist.summary.summary import Summary
from javagist.wording.phrases import render

_MARK = "\0"
_STRONGEST = 3
_EXCERPT = 32


class Piece(NamedTuple):
    text: str
    light: list[float]
    """For each word of the gist, from 0 to 1: the attention on the subtrees that hold the piece."""


def sentence_parts(explanation: Explanation) -> tuple[list[str], str]:
    """Each word of the gist with the space before it, and the rest of the sentence."""
    phrase = explanation.summary.sentence

    def marked(word: str) -> str:
        return word.replace(_MARK, "") + _MARK

    *words, rest = render(phrase, marked, marked).split(_MARK, len(explanation.words))
    return words, rest.replace(_MARK, "")


def origin(explanation: Explanation, word: Word) -> str:
    """In words: "62% remove (line 4), 11% Item (line 4); copied"."""
    if not word.attention:
        return "written by rule"
    shares = [
        f"{share:.0%} {_excerpt(explanation, at)}" for at, share in word.attention[:_STRONGEST]
    ]
    copied = word.copied_from and f"; copied from {_excerpt(explanation, word.copied_from)}"
    named = word.in_name and f"; from {_excerpt(explanation, word.in_name)} in the name"
    return ", ".join(shares) + (copied or named or "")


def verdict_rows(explanation: Explanation) -> list[list[str]]:
    """A table with its header: the judge's chances for the summary, and then for each rival."""
    summary = explanation.summary
    rows = [["approved", "useful", "wrong", "candidate"]]
    for candidate, verdict in summary.judged:
        chances = (f"{chance:.0%}" for chance in (verdict.approved, verdict.useful, verdict.wrong))
        rows.append([*chances, Summary(summary.brief, candidate, verdict).text])
    return rows


def source_lines(explanation: Explanation) -> Iterator[tuple[int, list[Piece]]]:
    """Each line's number from 0, and its text cut wherever an attended subtree starts or ends."""
    source = explanation.method.source
    cuts = sorted({at for word in explanation.words for span, _ in word.lit for at in span})
    lights = [_lights(word, cuts) for word in explanation.words]
    for line in explanation.lines:
        start, end = source.lines.start(line), source.lines.end(line)
        inner = cuts[bisect_right(cuts, start) : bisect_left(cuts, end)]
        yield (
            line,
            [
                Piece(
                    source.data[a:b].decode(errors="replace").removeprefix("\ufeff"),
                    [light[bisect_right(cuts, a)] for light in lights],
                )
                for a, b in pairwise([start, *inner, end])
            ],
        )


def _lights(word: Word, cuts: list[int]) -> list[float]:
    """Before the first cut, and after each. The brightest is 1."""
    totals = [0.0, *(sum(s for (a, b), s in word.lit if a <= cut < b) for cut in cuts)]
    brightest = max(totals) or 1
    return [total / brightest for total in totals]


def _excerpt(explanation: Explanation, span: Span) -> str:
    source = explanation.method.source
    text = " ".join(source.data[slice(*span)].decode(errors="replace").split())
    shown = text if len(text) <= _EXCERPT else text[: _EXCERPT - 3] + "..."
    return f"`{shown}` (line {source.lines.line_of(span[0]) + 1})"
