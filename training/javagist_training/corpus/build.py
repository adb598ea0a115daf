"""Mines the projects in parallel and writes a corpus with no duplicates, in or across splits."""

import gzip
import json
from collections.abc import Sequence
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path
from typing import Any
from urllib.parse import quote

from tqdm import tqdm

from javagist.errors import UserError
from javagist.model.tree import FEATURISER_VERSION
from javagist_training.corpus.manifest import SPLITS, Project
from javagist_training.corpus.mining import duplicate_keys, mine
from javagist_training.corpus.shards import FORMAT_VERSION, INDEX


def build_corpus(projects: Sequence[Project], out: Path) -> list[dict[str, Any]]:
    """Returns the index's entries. The index is written last, so it marks a finished corpus."""
    if (out / INDEX).exists():
        raise UserError(f"{out} already holds a corpus; choose another folder or remove it")
    if absent := [project for project in projects if not project.location.exists()]:
        raise UserError(
            f"{len(absent)} of {len(projects)} projects are missing; the first is "
            f"{absent[0].name}, expected at {absent[0].location}"
        )
    ordered = sorted(projects, key=lambda project: SPLITS.index(project.split))
    seen: set[bytes] = set()
    entries = []
    with ProcessPoolExecutor() as pool:
        mined = tqdm(pool.map(_mine_lines, ordered), total=len(ordered), unit="project")
        for project, rows in zip(ordered, mined, strict=True):
            lines = [line for keys, line in rows if seen.isdisjoint(keys)]
            seen.update(key for keys, _ in rows for key in keys)
            shard = f"{project.split}/{quote(project.name.replace('/', '+'), safe='+')}.jsonl.gz"
            (out / project.split).mkdir(parents=True, exist_ok=True)
            (out / shard).write_bytes(gzip.compress("".join(lines).encode(), 2, mtime=0))
            described = {
                key: getattr(project, key) for key in ("name", "split", "commit", "licence")
            }
            entries.append(described | {"shard": shard, "rows": len(lines)})
    versions = {"format_version": FORMAT_VERSION, "featuriser_version": FEATURISER_VERSION}
    (out / INDEX).write_text(json.dumps({**versions, "projects": entries}, indent=1))
    return entries


def _mine_lines(project: Project) -> list[tuple[tuple[bytes, ...], str]]:
    return [
        (duplicate_keys(row.name, row.code, row.sentence), row.to_json() + "\n")
        for row in mine(project)
    ]
