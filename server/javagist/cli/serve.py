"""`javagist serve`."""

from typing import Annotated

import typer

from javagist.cli.model_options import DeviceOption, ModelOption
from javagist.startup import loading


def serve(
    model: ModelOption = None,
    device: DeviceOption = "auto",
    stdio: Annotated[bool, typer.Option("--stdio", hidden=True)] = True,  # Some clients pass it.
) -> None:
    """Run the language server on standard input and output."""
    with loading():
        from javagist.lsp.server import run

    run(model, device)
