"""`javagist apply`."""

import signal
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from javagist.cli.reporting import counted, report, reported_errors

if TYPE_CHECKING:
    from javagist.workspace.plan import Change

_STALE = 1


def apply(
    plan: Annotated[Path, typer.Argument(help="A file from `javagist write --plan`.")],
) -> None:
    """Insert the comments of a saved plan: all of them, or none."""
    from javagist.workspace.plan import StalePlanError, apply_plan, load_plan

    # As an exception, a request to stop undoes what has been written.
    previous = signal.signal(signal.SIGTERM, signal.default_int_handler)
    with reported_errors():
        try:
            changes = load_plan(plan)
            apply_plan(changes)
        except StalePlanError as error:
            report(error)
            raise typer.Exit(_STALE) from error
        finally:
            signal.signal(signal.SIGTERM, previous)
    typer.echo(f"Wrote {extent(changes)}.")


def extent(changes: "Sequence[Change]") -> str:
    written, completed = sum(c.written for c in changes), sum(c.completed for c in changes)
    more = f" and additions to {completed:,}" if completed else ""
    return f"{counted(written, 'comment')}{more} in {counted(len(changes), 'file')}"
