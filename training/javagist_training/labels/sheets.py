"""Sheets of declarations to write gists for, drawn where labels would teach the most.

A round is a folder. The labeller reads `guide.md` and `sheet-N.txt`, and writes `gists-N.txt`;
`key.json` has the place of each line's method.
"""

import json
import random
import re
import shutil
from collections import Counter
from collections.abc import Container, Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from javagist.errors import UserError
from javagist.java.names import split_name
from javagist.summary.brief import Brief
from javagist_training.corpus.shards import (
    METHOD_KINDS,
    Place,
    Row,
    all_shard_paths,
    head_of,
    rows_at,
    shard_lines,
)
from javagist_training.corpus.sources import is_main_source
from javagist_training.evaluation.held_out import case_of

if TYPE_CHECKING:
    from javagist.summary.summariser import Summariser

_GUIDE = Path(__file__).with_name("gist-guide.md")
_KEY = "key.json"
_LINES_A_SHEET = 400
_KIND_WEIGHTS = {"test": 0.6, "constructor": 0.1, "accessor": 0.2, "field": 0.4}
"""Any other kind weighs 1."""
_COMMENT = re.compile(r"/\*.*?\*/|(?<![:\"])//[^\n]*", re.DOTALL)
_NOISE = re.compile(r"\b(?:public|protected|private|final|throws [\w., ]+) |@Override ")
_TYPE_HEADER = re.compile(r"(abstract )?(@?\binterface|\b(class|enum|record)) \w+[^{\n]*\S(?= ?{)")
_ANSWER = re.compile(r"\s*(\d+)\s+([A-Z].*\.)\s*")


def draw_unlabelled(
    corpus: Path, split: str, count: int, labelled: Container[Place], seed: int
) -> list[Row]:
    """Favours names, and first words of names, that are rare in the corpus."""
    found: dict[Place, tuple[str, str, str]] = {}
    for shard in all_shard_paths(corpus, split):
        for place, name, kind in map(head_of, shard_lines(shard)):
            first = "".join(split_name(name)[:1]).lower()
            found[place] = name, first, kind if is_main_source(place[1]) else "test"
    names = Counter(name for name, _, _ in found.values())
    taken = Counter(name for place, (name, _, _) in found.items() if place in labelled)
    firsts = Counter(first for _, first, kind in found.values() if kind != "test")
    shuffler = random.Random(seed)

    def turn(place: Place) -> float:
        name, first, kind = found[place]
        weight = _KIND_WEIGHTS.get(kind, 1) / names[name] ** 0.5 / (1 + taken[name]) ** 0.3
        return shuffler.expovariate(weight * min(1, 1000 / (1 + firsts[first])) ** 0.3)

    drawn = sorted((place for place in found if place not in labelled), key=turn)[:count]
    rows = list(rows_at(corpus, set(drawn), split))
    return shuffler.sample(rows, len(rows))


def least_certain(rows: Sequence[Row], count: int, summariser: "Summariser") -> list[Row]:
    """Those whose best gist the judge trusts least, in their order."""
    cases = {number: case for number, row in enumerate(rows) if (case := case_of(row))}
    summaries = summariser.summarise([Brief.of(case.method) for case in cases.values()])
    trust = dict(zip(cases, (summary.confidence for summary in summaries), strict=True))
    return [rows[number] for number in sorted(sorted(trust, key=trust.__getitem__)[:count])]


def write_sheets(folder: Path, rows: Sequence[Row]) -> int:
    """Returns the number of sheets."""
    if (folder / _KEY).exists():
        raise UserError(f"{folder} already holds a round of labels")
    folder.mkdir(parents=True, exist_ok=True)
    shutil.copyfile(_GUIDE, folder / "guide.md")
    sheets = [rows[at : at + _LINES_A_SHEET] for at in range(0, len(rows), _LINES_A_SHEET)]
    for number, sheet in enumerate(sheets, start=1):
        lines = "".join(f"{row.owner}: {_excerpt(row)}\n".removeprefix(": ") for row in sheet)
        (folder / f"sheet-{number}.txt").write_text(lines, encoding="utf-8")
    (folder / _KEY).write_text(json.dumps([[row.place for row in sheet] for sheet in sheets]))
    return len(sheets)


def read_answers(folder: Path) -> dict[Place, str]:
    """The gists written so far. An answer is a line's number and its sentence."""
    gists = {}
    for number, places in enumerate(json.loads((folder / _KEY).read_bytes()), start=1):
        path = folder / f"gists-{number}.txt"
        lines = path.read_text(encoding="utf-8-sig").splitlines() if path.exists() else []
        for answer in filter(None, map(_ANSWER.fullmatch, lines)):
            if not 0 < int(answer[1]) <= len(places):
                raise UserError(f"{path}: its sheet has no line {answer[1]}")
            project, file, line = places[int(answer[1]) - 1]
            gists[project, file, line] = " ".join(answer[2].split())
    return gists


def _excerpt(row: Row) -> str:
    """The header and the start of the body, on one line."""
    if row.kind == "type":
        members = ", ".join(one.label for one in row.tree.children[-1].children)
        found = _TYPE_HEADER.search(_NOISE.sub("", row.code))
        return f"{found[0][:170] if found else row.name} {{ {members}"
    text = _NOISE.sub("", " ".join(_COMMENT.sub("", row.code[:3000]).split()))
    if row.kind not in METHOD_KINDS:
        start = max(text.find(row.name) - 90, 0)
        return "enum constant " * (row.kind != "field") + text[start : start + 170]
    before, name, rest = text.partition(f"{row.name}(")
    header, brace, body = rest.partition("{")
    shown = 130 if is_main_source(row.path) else 60
    return before[-70:] + name + header[:150] + brace + body[:shown] if name else text[:200]
