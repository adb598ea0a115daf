"""Methods with their authors' sentences, from a corpus split or a CodeXGLUE file, to score on."""

import gzip
import json
import random
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from javagist.errors import UserError
from javagist.java.declarations import Method, methods
from javagist.java.syntax import parse
from javagist_training.corpus.shards import Row, read_split


class Case(NamedTuple):
    place: str
    method: Method
    reference: str


def load_cases(data: Path, split: str, limit: int | None, seed: int) -> list[Case]:
    """All of them in order, or a random draw of `limit`."""
    cases = _corpus_cases(data, split) if data.is_dir() else _codexglue_cases(data)
    if not cases:
        raise UserError(f"{data} has no methods to score" + f" in split {split!r}" * data.is_dir())
    return cases if limit is None else random.Random(seed).sample(cases, min(limit, len(cases)))


def _corpus_cases(corpus: Path, split: str) -> list[Case]:
    """Accessors and constructors are left out, as their sentences are formulas."""
    rows = (row for row in read_split(corpus, split) if row.kind in ("method", "bodiless"))
    found = (
        (
            f"{row.project}:{row.path}:{row.line}",
            _method(row.owner, _with_overloads(row)),
            row.sentence,
        )
        for row in rows
    )
    return [Case(place, method, sentence) for place, method, sentence in found if method]


def _with_overloads(row: Row) -> str:
    return row.code + "".join(f"\nvoid {row.name}({listed});" for listed in row.overloads)


def _codexglue_cases(path: Path) -> list[Case]:
    try:
        return list(_codexglue(path))
    except (ValueError, KeyError, TypeError, EOFError) as error:
        raise UserError(f"{path} is not in CodeXGLUE's JSON-lines format: {error!r}") from error


def _codexglue(path: Path) -> Iterator[Case]:
    opener = gzip.open if path.suffix == ".gz" else open
    with opener(path, "rt", encoding="utf-8-sig") as lines:
        for number, line in enumerate(lines, start=1):
            if line.strip():
                row = json.loads(line)
                *owners, _ = row["func_name"].split(".")
                method = _method(owners[-1] if owners else "Unnamed", row["code"])
                if method is None:
                    raise ValueError(f"line {number} holds no method")
                yield Case(f"{path.name}:{number}", method, " ".join(row["docstring_tokens"]))


def _method(owner: str, code: str) -> Method | None:
    keyword = "@interface" if " default " in code and "{" not in code else "class"
    text = f"{keyword} {owner or 'Unnamed'} {{\n{code}\n}}"
    return next(methods(parse(text.encode(errors="replace"))), None)
