"""`javagist-train encode`."""

from pathlib import Path
from typing import Annotated

import typer

from javagist.cli.reporting import reported_errors


def encode(
    corpus: Annotated[Path, typer.Argument(help="A folder written by the corpus command.")],
    out: Annotated[Path, typer.Option(help="The folder to write the encoded shards to.")],
) -> None:
    """Choose a vocabulary and encode a corpus as the compact shards that training reads."""
    from javagist_training.encoding import encode_corpus

    with reported_errors():
        typer.echo(f"{encode_corpus(corpus, out):,} training examples")
