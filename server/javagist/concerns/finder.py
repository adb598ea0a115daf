"""The weaknesses and requirements in a file's or a method's comments."""

from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import NamedTuple

from javagist.concerns.classifier import Category, Kind, shipped_classifier
from javagist.concerns.sentences import Sentence, file_sentences
from javagist.java.declarations import Method, methods
from javagist.java.syntax import Source


class Concern(NamedTuple):
    sentence: Sentence
    category: Category
    kind: Kind
    confidence: float


def heading(category: Category, kind: Kind) -> str:
    """What an editor calls it."""
    return f"{category} {kind}" if kind == Kind.WEAKNESS else category


def file_concerns(
    data: bytes, min_confidence: float | None = None, descriptions: bool = False
) -> list[Concern]:
    """In source order. A sentence that is of both categories is there twice."""
    sentences = list(file_sentences(data))
    texts = [sentence.text for sentence in sentences]
    found = shipped_classifier().flags(texts, min_confidence, descriptions)
    return [
        Concern(sentence, *flag)
        for sentence, flags in zip(sentences, found, strict=True)
        for flag in flags
    ]


_recent_concerns = lru_cache(maxsize=32)(file_concerns)


def method_concerns(method: Method) -> list[Concern]:
    """Those in its body and in the comments above it. Their places count from its start."""
    return _recent_concerns(method.source.data[slice(*_extent(method))])


def owners(source: Source, concerns: Iterable[Concern]) -> Iterator[Method | None]:
    """For each of them, in source order, the innermost method that it is in or above."""
    upcoming = [(*_extent(method), method) for method in methods(source)][::-1]
    entered: list[tuple[int, int, Method]] = []
    for concern in concerns:
        offset = concern.sentence.comment
        while upcoming and upcoming[-1][0] <= offset:
            entered.append(upcoming.pop())
        while entered and entered[-1][1] <= offset:
            entered.pop()
        yield entered[-1][2] if entered else None


def _extent(method: Method) -> tuple[int, int]:
    """With its doc comment, and the comments that no blank line or other code parts from it."""
    source, start = method.source, method.node.start_byte
    lines, doc = source.lines, method.doc_nodes[0].start_byte if method.doc_nodes else start
    for comment in reversed(method.comments):
        first, last = comment.byte_range
        gap = lines.line_of(start) - lines.line_of(last)
        is_trailing = bool(gap and source.data[lines.start(lines.line_of(first)) : first].strip())
        if first < doc and (gap > 1 or is_trailing):
            break
        start = first
    return start, method.node.end_byte
