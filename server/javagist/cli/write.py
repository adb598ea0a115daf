"""`javagist write`."""

import sys
from collections import Counter
from collections.abc import Iterator
from typing import Annotated

import typer

from javagist.cli.file_options import (
    EncodingOption,
    PathsArgument,
    SkipAccessorsOption,
    VisibilityOption,
)
from javagist.cli.model_options import DeviceOption, ModelOption
from javagist.cli.reporting import FAILED, counted, report, reported_errors
from javagist.java.declarations import Method
from javagist.javadoc.policy import CONFIDENT, Skip


def write(
    paths: PathsArgument,
    tags: Annotated[
        bool | None, typer.Option(help="Add @param, @return and @throws.", show_default="no-tags")
    ] = None,
    diff: Annotated[bool, typer.Option("--diff", help="Print a diff and change nothing.")] = False,
    min_confidence: Annotated[
        float | None,
        typer.Option(
            min=0, max=1, help="Skip less certain summaries.", show_default=str(CONFIDENT)
        ),
    ] = None,
    visibility: VisibilityOption = None,
    skip_accessors: SkipAccessorsOption = None,
    encoding: EncodingOption = None,
    model: ModelOption = None,
    device: DeviceOption = "auto",
) -> None:
    """Insert Javadoc above undocumented methods and constructors, in place."""
    from javagist.javadoc.writer import confident_comments, skipped_text
    from javagist.summary.summariser import Summariser
    from javagist.workspace.diff import unified_diff
    from javagist.workspace.java_file import JavaFile
    from javagist.workspace.settings import style_for
    from javagist.workspace.sweep import Sweep, summarised

    skipped: Counter[Skip] = Counter()
    comments = files = 0

    def wanted() -> Iterator[tuple[JavaFile, list[Method]]]:
        for file in sweep.files():
            found = file.settings.policy.sort(file.source)
            skipped.update(reason for _, reason in found if reason)
            yield file, [method for method, reason in found if reason is None]

    with reported_errors():
        sweep = Sweep(
            paths,
            report,
            tags=tags,
            min_confidence=min_confidence,
            visibility=visibility,
            skip_accessors=skip_accessors,
            encoding=encoding,
        )
        summariser = Summariser(model, device, report)
        for file, methods, summaries in summarised(wanted(), summariser):
            with sweep.handling(file.path):
                settings = file.settings
                style = style_for(file.path, file.source, settings)
                insertions = confident_comments(
                    methods, summaries, settings.policy, style, with_tags=settings.tags
                )
                skipped[Skip.UNSURE] += len(methods) - len(insertions)
                if not insertions:
                    continue
                content = file.with_insertions(insertions)
                if diff:
                    patch = unified_diff(file.path, file.source.data, insertions)
                    sys.stdout.buffer.write(file.encoded(patch))
                else:
                    file.write(content)
                comments, files = comments + len(insertions), files + 1

    done = f"{counted(comments, 'comment')} in {counted(files, 'file')}"
    typer.echo(f"{'Would write' if diff else 'Wrote'} {done}.", err=diff)
    if skipped.total():
        typer.echo(f"Skipped {skipped_text(skipped)}.", err=diff)
    if sweep.failures:
        typer.echo(f"{counted(sweep.failures, 'path')} failed; the errors are above.", err=True)
        raise typer.Exit(FAILED)
