"""`javagist write`."""

import sys
from collections import Counter
from functools import partial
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
from javagist.javadoc.policy import CONFIDENT, Skip
from javagist.startup import loading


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
    skipped: Counter[Skip] = Counter()
    comments = files = 0
    with reported_errors():
        with loading():
            from javagist.javadoc.writer import skipped_text
            from javagist.workspace.drafting import drafts
            from javagist.workspace.summarising import SweepModel
            from javagist.workspace.sweep import Sweep

            loaded = SweepModel(model, device, report)
        sweep = Sweep(
            paths,
            report,
            tags=tags,
            min_confidence=min_confidence,
            visibility=visibility,
            skip_accessors=skip_accessors,
            encoding=encoding,
        )
        job = partial(drafts, loaded, diff)
        for drafted, left_out in sweep.run(job, shares=loaded.is_shareable):
            skipped += left_out
            for rewrite, count, patch in drafted:
                with sweep.handling(rewrite.path):
                    if patch:
                        sys.stdout.buffer.write(patch)
                    else:
                        rewrite.write()
                    comments, files = comments + count, files + 1

    done = f"{counted(comments, 'comment')} in {counted(files, 'file')}"
    typer.echo(f"{'Would write' if diff else 'Wrote'} {done}.", err=diff)
    if skipped.total():
        typer.echo(f"Skipped {skipped_text(skipped)}.", err=diff)
    if sweep.failures:
        typer.echo(f"{counted(sweep.failures, 'path')} failed; the errors are above.", err=True)
        raise typer.Exit(FAILED)
