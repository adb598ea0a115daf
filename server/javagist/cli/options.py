"""Options that several commands share. None means that the project's settings decide."""

from pathlib import Path
from typing import Annotated

import typer

PathsArgument = Annotated[
    list[Path], typer.Argument(help="Java files and folders.", readable=False)
]
ModelOption = Annotated[
    Path | None, typer.Option(metavar="DIR", help="A model folder.", show_default="the bundled one")
]
DeviceOption = Annotated[
    str | None, typer.Option(help="auto, cpu, cuda, cuda:N or mps.", show_default="auto")
]
EncodingOption = Annotated[
    str | None, typer.Option(help="The files' encoding, as for javac.", show_default="utf-8")
]
