"""The list of projects to mine, and the list of those that must never be trained on."""

import csv
from dataclasses import dataclass
from pathlib import Path

from javagist.errors import UserError

SPLITS = ("test", "valid", "train")
"""In order of precedence: a duplicate stays in the earliest."""
DEFAULT_MANIFEST = Path(__file__).with_name("projects.tsv")
_RESERVED = Path(__file__).with_name("never-train-on.txt")


@dataclass(frozen=True)
class Project:
    name: str
    split: str
    commit: str
    licence: str
    location: Path


def read_manifest(manifest: Path, sources: Path, layout: str) -> list[Project]:
    """Each project lies at its `path` column under `sources`, or else where `layout` says."""
    with manifest.open(encoding="utf-8-sig", newline="") as lines:
        rows = list(csv.DictReader(lines, delimiter="\t", restval=""))
    projects: dict[str, Project] = {}
    for number, row in enumerate(rows, start=2):
        cells = {key.strip().lower(): value.strip() for key, value in row.items() if key}
        if not any(cells.values()):
            continue
        name, split = cells.get("project", ""), cells.get("split", "").lower()
        if not name or split not in SPLITS:
            raise UserError(
                f"{manifest}:{number}: each row needs a project and a split (train, valid or "
                "test), separated by tabs, under a header that names the columns"
            )
        if name in projects:
            raise UserError(f"{manifest}:{number}: {name} is listed twice")
        owner, _, repository = name.rpartition("/")
        path = cells.get("path") or layout.format(owner=owner or ".", name=repository)
        commit, licence = cells.get("commit", ""), cells.get("licence", "")
        projects[name] = Project(name, split, commit, licence, sources / path)
    if not projects:
        raise UserError(f"{manifest} lists no projects")
    return list(projects.values())


def is_reserved(project: Project) -> bool:
    """Whether training on it would spoil a public benchmark."""
    reserved = _RESERVED.read_text(encoding="utf-8").lower().split()
    return project.split != "test" and project.name.lower() in reserved
