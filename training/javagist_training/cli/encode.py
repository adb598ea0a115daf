"""`javagist-train encode`."""

from pathlib import Path
from typing import Annotated

import typer

from javagist.cli.reporting import reported_errors


def encode(
    corpus: Annotated[Path, typer.Argument(help="A folder written by the corpus command.")],
    out: Annotated[Path, typer.Option(help="The folder to write the encoded shards to.")],
    like: Annotated[
        Path | None, typer.Option(metavar="MODEL", help="Take this model's vocabulary, to tune it.")
    ] = None,
    gists: Annotated[
        bool, typer.Option("--gists", help="Encode the bundled gists, not the authors' sentences.")
    ] = False,
    ratings: Annotated[
        bool, typer.Option("--ratings", help="Encode the bundled ratings, with the gists.")
    ] = False,
) -> None:
    """Choose a vocabulary and encode a corpus as the compact shards that training reads."""
    from javagist.model.store import load_model
    from javagist_training.data.encoding import Targets, encode_corpus

    with reported_errors():
        vocabulary = load_model(like).vocabulary if like else None
        targets = Targets.RATINGS if ratings else Targets.GISTS if gists else Targets.AUTHORS
        count = encode_corpus(corpus, out, vocabulary, targets)
    typer.echo(f"{count:,} training examples")
