"""A corpus on disk: `corpus.json`, and one gzipped JSON-lines shard for each project."""

import gzip
import json
from collections.abc import Container, Iterator, Sequence
from pathlib import Path
from typing import Any, NamedTuple

from javagist.errors import UserError, check_versions
from javagist.model.tree import FEATURISER_VERSION, Tree

FORMAT_VERSION = 1
INDEX = "corpus.json"


class Row(NamedTuple):
    project: str
    path: str
    line: int
    owner: str
    name: str
    kind: str
    """constructor, accessor, bodiless or method."""
    sentence: str
    code: str
    """Kept so that a later featuriser can rebuild the tree."""
    tree: Tree
    overloads: Sequence[str] = ()
    """The parameter lists of the same name in the same type, on which a clause may depend."""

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


def shard_paths(corpus: Path, split: str) -> list[Path]:
    projects = read_index(corpus)["projects"]
    return [corpus / project["shard"] for project in projects if project["split"] == split]


def shard_lines(shard: Path) -> Iterator[bytes]:
    with gzip.open(shard, "rb") as lines:
        yield from lines


def read_shard(shard: Path, places: Container[tuple[str, str, int]] | None = None) -> Iterator[Row]:
    """With `places`, only the rows whose project, path and line are among them."""
    for fields in map(json.loads, shard_lines(shard)):
        if places is None or (fields["project"], fields["path"], fields["line"]) in places:
            yield Row.from_fields(fields)


def read_split(corpus: Path, split: str) -> Iterator[Row]:
    for shard in shard_paths(corpus, split):
        yield from read_shard(shard)
