"""`javagist write`."""

import sys
from collections.abc import Sequence
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from javagist.cli.apply import extent
from javagist.cli.file_options import (
    EncodingOption,
    IncludeTestsOption,
    PathsArgument,
    SinceOption,
    SkipAccessorsOption,
    StandardOption,
    VisibilityOption,
    check_standard_alone,
)
from javagist.cli.model_options import DeviceOption, ModelOption
from javagist.cli.reporting import FAILED, counted, displayable, report, reported_errors
from javagist.cli.writer_options import WriterModelOption, WriterOption, announced_writer
from javagist.javadoc.policy import CONFIDENT
from javagist.startup import loading

if TYPE_CHECKING:
    from javagist.workspace.drafting import Unsure

_MAX_LISTED = 20


def write(
    paths: PathsArgument,
    standard: StandardOption = None,
    tags: Annotated[
        bool | None, typer.Option(help="Add @param, @return and @throws.", show_default="no-tags")
    ] = None,
    diff: Annotated[bool, typer.Option("--diff", help="Print a diff and change nothing.")] = False,
    plan: Annotated[
        Path | None,
        typer.Option(metavar="FILE", help="Print a diff, and save it for `javagist apply`."),
    ] = None,
    min_confidence: Annotated[
        float | None,
        typer.Option(
            min=0, max=1, help="Skip less certain summaries.", show_default=str(CONFIDENT)
        ),
    ] = None,
    only_useful: Annotated[
        bool | None,
        typer.Option(
            help="Skip summaries that only repeat the signature.", show_default="no-only-useful"
        ),
    ] = None,
    visibility: VisibilityOption = None,
    skip_accessors: SkipAccessorsOption = None,
    include_tests: IncludeTestsOption = None,
    since: SinceOption = None,
    encoding: EncodingOption = None,
    model: ModelOption = None,
    device: DeviceOption = "auto",
    writer: WriterOption = None,
    writer_model: WriterModelOption = None,
) -> None:
    """Insert Javadoc in place: above undocumented methods, or wherever a standard demands it."""
    changes, diffs, unsure = [], [], []
    with reported_errors():
        check_standard_alone(
            standard, visibility=visibility, skip_accessors=skip_accessors, only_useful=only_useful
        )
        endpoint = announced_writer(writer, writer_model)
        with loading():
            from javagist.javadoc.writer import Tally, skipped_text
            from javagist.workspace.diff import file_header, patch_base
            from javagist.workspace.drafting import Purpose, drafts
            from javagist.workspace.plan import check_plan_path, save_plan
            from javagist.workspace.summarising import SweepModel
            from javagist.workspace.sweep import Sweep

            if plan:
                check_plan_path(plan)
            loaded = SweepModel(model, device, report, endpoint)
        sweep = Sweep(
            paths,
            report,
            since,
            standard=standard,
            only_useful=only_useful,
            tags=tags,
            min_confidence=min_confidence,
            visibility=visibility,
            skip_accessors=skip_accessors,
            include_tests=include_tests,
            encoding=encoding,
        )
        purpose = Purpose.PLAN if plan else Purpose.PATCH if diff else Purpose.WRITING
        is_preview = purpose != Purpose.WRITING
        job = partial(drafts, loaded, purpose)
        results, tally = sweep.run(job, shares=loaded.is_shareable), Tally()
        # A writer answers for every file before one changes. So its failure leaves nothing half
        # done, and no comment of ours enters a later prompt.
        for drafted, left_out in list(results) if endpoint else results:
            tally.add_undone(left_out)
            for rewrite, change, hunks, by_writer, doubts in drafted:
                with sweep.handling(rewrite.path):
                    if is_preview:
                        diffs.append((rewrite.path, hunks))
                    else:
                        rewrite.write()
                    changes.append(change)
                    tally.by_writer += by_writer
                    unsure += doubts
        if plan:
            save_plan(plan, changes)
        if diffs:
            base = patch_base([path for path, _ in diffs])
            sys.stdout.buffer.writelines(file_header(path, base) + hunks for path, hunks in diffs)
            if not plan and base != Path.cwd().resolve():
                report(f"the patch has files outside this folder; apply it in {base}")

    done = f"{'Would write' if is_preview else 'Wrote'} {extent(changes)}"
    if endpoint:
        others = sum(change.written + change.completed for change in changes) - tally.by_writer
        done += f": {tally.by_writer:,} by the writer and {others:,} by the Tree-LSTM"
    lines = [*_review_list(unsure), f"{done}."]
    if tally.skipped.total():
        lines.append(f"Skipped {skipped_text(tally.skipped)}.")
    if tally.by_hand:
        lines.append(
            f"Left {counted(tally.by_hand, 'finding')} to mend by hand; "
            f"`javagist check{f' --standard {standard}' if standard else ''}` lists them."
        )
    stream = sys.stderr if is_preview else sys.stdout
    typer.echo("\n".join(displayable(line, stream) for line in lines), err=is_preview)
    if sweep.failures:
        typer.echo(f"{counted(sweep.failures, 'path')} failed; the errors are above.", err=True)
        raise typer.Exit(FAILED)


def _review_list(unsure: "Sequence[Unsure]") -> list[str]:
    if not unsure:
        return []
    listed = sorted(unsure)[:_MAX_LISTED]
    heading = f"Review these first, the least sure of {len(unsure):,} below the minimum confidence:"
    return [heading, *(f"{one.path}:{one.line}: {one.name}: {one.text}" for one in listed)]
