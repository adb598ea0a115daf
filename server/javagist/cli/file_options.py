"""Options of the commands that read Java files. None means that `javagist.toml` decides."""

from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

from javagist.errors import UserError
from javagist.javadoc.policy import Standard, Visibility


class FindingsFormat(StrEnum):
    TEXT = "text"
    JSONL = "jsonl"
    SARIF = "sarif"


PathsArgument = Annotated[
    list[Path], typer.Argument(help="Java files and folders.", readable=False)
]
EncodingOption = Annotated[
    str | None,
    typer.Option(
        help="The files' encoding, as for javac.", show_default=".editorconfig's charset, or utf-8"
    ),
]
SinceOption = Annotated[
    str | None,
    typer.Option(metavar="REF", help="Only the declarations changed since this git revision."),
]
VisibilityOption = Annotated[
    Visibility | None, typer.Option(help="The least visible to include.", show_default="private")
]
SkipAccessorsOption = Annotated[
    bool | None,
    typer.Option(help="Leave out plain getters and setters.", show_default="no-skip-accessors"),
]
StandardOption = Annotated[
    Standard | None,
    typer.Option(help="Cover exactly what this gate in the build demands.", show_default="none"),
]
IncludeTestsOption = Annotated[
    bool | None,
    typer.Option(help="Include the test sources in a folder.", show_default="no-include-tests"),
]


def check_standard_alone(standard: Standard | None, **choices: object) -> None:
    """`choices` are the options that choose declarations, which a standard does itself."""
    given = [name.replace("_", "-") for name, value in choices.items() if value]
    if given and standard not in (None, Standard.NONE):
        raise UserError(f"--standard decides what is covered, so it takes no --{given[0]}")
