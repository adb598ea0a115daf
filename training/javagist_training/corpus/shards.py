"""A corpus on disk: `corpus.json`, and gzipped JSON-lines shards.

Each project has a shard of documented methods, and a sample: declarations to label and to rate,
which need no comment. A corpus from before samples were kept has none.
"""

import gzip
import json
from collections.abc import Container, Iterator, Sequence
from pathlib import Path
from typing import Any, NamedTuple

from javagist.errors import UserError, check_versions
from javagist.model.tree import FEATURISER_VERSION, Tree

FORMAT_VERSION = 1
INDEX = "corpus.json"
Place = tuple[str, str, int]
"""A declaration's project, its file's path and the line of its name."""
METHOD_KINDS = ("method", "bodiless", "accessor", "constructor")


class Row(NamedTuple):
    project: str
    path: str
    line: int
    owner: str
    name: str
    kind: str
    """One of `METHOD_KINDS`, or in a sample also field, enum constant or type."""
    sentence: str
    """The first of its doc comment. In a sample it is empty if there is no such comment."""
    code: str
    """Kept so that a later featuriser can rebuild the tree. Of a type, its skeleton."""
    tree: Tree
    overloads: Sequence[str] = ()
    """The parameter lists of the same name in the same type, on which a detail may depend."""

    @property
    def place(self) -> Place:
        return self.project, self.path, self.line

    @classmethod
    def from_fields(cls, fields: dict[str, Any]) -> "Row":
        return cls(**fields)._replace(tree=Tree.from_json(fields["tree"]))

    def to_json(self) -> str:
        return json.dumps(self._asdict(), separators=(",", ":"))


def read_index(corpus: Path) -> dict[str, Any]:
    try:
        index: dict[str, Any] = json.loads((corpus / INDEX).read_bytes())
        check_versions(corpus, index, FORMAT_VERSION, FEATURISER_VERSION)
    except (OSError, ValueError, KeyError) as error:
        raise UserError(f"{corpus} is not a finished corpus: {error}") from error
    return index


def shard_paths(corpus: Path, split: str, part: str = "shard") -> list[Path]:
    """`part` is `shard` for the documented methods, or `sample`."""
    projects = read_index(corpus)["projects"]
    return [corpus / one[part] for one in projects if one["split"] == split and part in one]


def shard_lines(shard: Path) -> Iterator[bytes]:
    with gzip.open(shard, "rb") as lines:
        yield from lines


def read_shard(shard: Path, places: Container[Place] | None = None) -> Iterator[Row]:
    """With `places`, only the rows at those."""
    for line in shard_lines(shard):
        if places is None or head_of(line)[0] in places:
            yield Row.from_fields(json.loads(line))


def head_of(line: bytes) -> tuple[Place, str, str]:
    """The place, name and kind in a shard's line, without the cost of decoding its tree."""
    fields = json.loads(line.partition(b',"sentence":')[0] + b"}")
    return (fields["project"], fields["path"], fields["line"]), fields["name"], fields["kind"]


def all_shard_paths(corpus: Path, split: str) -> list[Path]:
    """Those of the documented methods, and then the samples."""
    return shard_paths(corpus, split) + shard_paths(corpus, split, "sample")


def rows_at(corpus: Path, places: Container[Place], split: str) -> Iterator[Row]:
    """Each once, whether it is documented or in a sample."""
    seen = set()
    for shard in all_shard_paths(corpus, split):
        for row in read_shard(shard, places):
            if row.place not in seen:
                seen.add(row.place)
                yield row


def read_split(corpus: Path, split: str) -> Iterator[Row]:
    for shard in shard_paths(corpus, split):
        yield from read_shard(shard)
