"""Model-written gists, on which a trained network is tuned to say only what is certain.

`gist-guide.md` has the instructions that they were written to.
"""

from collections.abc import Iterator, Mapping
from pathlib import Path

from javagist_training.corpus.shards import Place, Row, rows_at
from javagist_training.labels.tables import GISTS, read_table, write_table


def read_gists(path: Path = GISTS) -> dict[Place, str]:
    return {place: gist for place, (gist,) in read_table(path)}


def add_gists(path: Path, added: Mapping[Place, str]) -> int:
    """Returns how many the file then has."""
    gists = read_gists(path) | dict(added)
    write_table(path, ["gist"], [(*place, gist) for place, gist in gists.items()])
    return len(gists)


def labelled_rows(corpus: Path, split: str) -> Iterator[Row]:
    """The rows that have a gist, with it in place of the author's sentence."""
    gists = read_gists()
    return (row._replace(sentence=gists[row.place]) for row in rows_at(corpus, gists, split))
