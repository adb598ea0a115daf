"""Works out the comments that `write` adds to some files, and writes nothing."""

from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from javagist.java.declarations import Method
from javagist.javadoc.policy import Skip
from javagist.javadoc.writer import confident_comments
from javagist.workspace.diff import unified_diff
from javagist.workspace.java_file import JavaFile, Rewrite
from javagist.workspace.settings import style_for
from javagist.workspace.summarising import SweepModel
from javagist.workspace.sweep import Portion


class Draft(NamedTuple):
    rewrite: Rewrite
    comments: int
    patch: bytes | None


def drafts(model: SweepModel, as_diff: bool, portion: Portion) -> tuple[list[Draft], Counter[Skip]]:
    """Also counts the methods that get no comment."""
    drafted, skipped = [], Counter[Skip]()

    def wanted() -> Iterator[tuple[JavaFile, list[Method]]]:
        for file in portion.files():
            found = file.settings.policy.sort(file.source)
            skipped.update(reason for _, reason in found if reason)
            yield file, [method for method, reason in found if reason is None]

    for file, methods, summaries in model.summarised(wanted()):
        with portion.handling(file.path):
            settings = file.settings
            style = style_for(file.path, file.source, settings)
            insertions = confident_comments(
                methods, summaries, settings.policy, style, with_tags=settings.tags
            )
            skipped[Skip.UNSURE] += len(methods) - len(insertions)
            if insertions:
                rewrite, patch = file.with_insertions(insertions), None
                if as_diff:
                    patch = file.encoded(unified_diff(file.path, file.source.data, insertions))
                drafted.append(Draft(rewrite, len(insertions), patch))
    return drafted, skipped
