"""How commands print. A problem is one line on standard error, and a non-zero exit."""

import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import TextIO

import typer
from tqdm import tqdm

from javagist.errors import UserError

FAILED = 2
_CONTROLS = {code: f"\\x{code:02x}" for code in [*range(0x20), *range(0x7F, 0xA0)]}
_CONTROLS |= {code: f"\\u{code:x}" for code in [*range(0x202A, 0x202F), *range(0x2066, 0x206A)]}


def emit(lines: Iterable[str]) -> None:
    if text := "\n".join(displayable(line, sys.stdout) for line in lines):
        tqdm.write(text, file=sys.stdout)


def report(message: object) -> None:
    tqdm.write(displayable(f"javagist: {message}", sys.stderr), file=sys.stderr)


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'s' * (number != 1)}"


@contextmanager
def reported_errors() -> Iterator[None]:
    """Ends the command with a one-line message on a problem that the user can mend."""
    try:
        yield
    except BrokenPipeError:
        raise
    except (UserError, OSError) as error:
        report(error)
        raise typer.Exit(FAILED) from error


def displayable(line: str, stream: TextIO) -> str:
    """A file's name may hold control characters, or ones that the terminal's encoding lacks."""
    encoding = stream.encoding or "utf-8"
    return line.translate(_CONTROLS).encode(encoding, "backslashreplace").decode(encoding)
