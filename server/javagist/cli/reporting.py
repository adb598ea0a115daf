"""How commands report problems: one line on standard error, and a non-zero exit."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager

import typer
from tqdm import tqdm

from javagist.errors import UserError


def report(message: object) -> None:
    tqdm.write(f"javagist: {message}", file=sys.stderr)


@contextmanager
def reported_errors() -> Iterator[None]:
    """Ends the command with a one-line message on a problem that the user can mend."""
    try:
        yield
    except BrokenPipeError:
        raise
    except (UserError, OSError) as error:
        report(error)
        raise typer.Exit(2) from error
