"""Methods with their authors' sentences, from a corpus split or a public benchmark, to score on."""

import gzip
import json
import random
import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from javagist.errors import UserError
from javagist.java.declarations import Declaration, Method, declarations, methods
from javagist.java.syntax import parse
from javagist.java.tokens import code_tokens
from javagist_training.corpus.shards import (
    METHOD_KINDS,
    Place,
    Row,
    read_shard,
    read_split,
    shard_lines,
    shard_paths,
)
from javagist_training.labels.tables import labelled_places

_TL_CODE, _TL_COMMENTS = "test.code.gz", "test.nl.gz"
_MASKS = {"_NUM": "2", "_STR": '""', "_BOOL": "true"}
_WORD = re.compile(r"[^\W_]+")


class Case(NamedTuple):
    place: str
    method: Declaration
    reference: str


def load_cases(
    data: Path, split: str, limit: int | None, seed: int, without: Path | None = None
) -> list[Case]:
    """All of them in order, or a random draw of `limit`; none that `without` trains on."""
    if (data / _TL_CODE).exists():
        cases = _tl_codesum_cases(data)
    else:
        cases = cases_among(read_split(data, split)) if data.is_dir() else _codexglue_cases(data)
    cases = _unseen(cases, without) if without else cases
    if not cases:
        raise UserError(f"{data} has no methods to score" + f" in split {split!r}" * data.is_dir())
    return cases if limit is None else random.Random(seed).sample(cases, min(limit, len(cases)))


def unrated_cases(
    data: Path, split: str, count: int, seed: int, kinds: Sequence[str]
) -> list[Case]:
    """A random draw, without the declarations that the bundled labels name.

    With `kinds`, it is of the undocumented declarations of those kinds in a corpus's samples, tests
    included. Without, it is of documented methods.
    """
    labelled = {":".join(map(str, place)) for place in labelled_places()}
    if kinds:
        rows = (row for shard in shard_paths(data, split, "sample") for row in read_shard(shard))
        rows = (row for row in rows if row.kind in kinds and not row.sentence)
        cases = [case for row in rows if (case := case_of(row))]
        if not cases:
            raise UserError(f"{data} has nothing of that kind in split {split!r}; build it anew")
    else:
        cases = load_cases(data, split, None, seed)
    fresh = [case for case in cases if case.place not in labelled]
    return random.Random(seed).sample(fresh, min(count, len(fresh)))


def place_named(name: str) -> Place:
    """Of a corpus's case."""
    if not (parts := re.fullmatch(r"([^:]+):(.+):(\d+)", name)):
        raise UserError(f"{name} is not a method of a corpus")
    return parts[1], parts[2], int(parts[3])


def cases_among(rows: Iterable[Row]) -> list[Case]:
    """Accessors and constructors are left out, as their sentences are formulas."""
    rows = (row for row in rows if row.kind in ("method", "bodiless"))
    return [case for row in rows if (case := case_of(row))]


def case_of(row: Row) -> Case | None:
    found = _method(row.owner, _with_overloads(row)) if row.kind in METHOD_KINDS else _other(row)
    return Case(f"{row.project}:{row.path}:{row.line}", found, row.sentence) if found else None


def _other(row: Row) -> Declaration | None:
    """A field, an enum constant or a type."""
    keyword = "enum" if row.kind == "enum constant" else "class"
    text = f"{keyword} {row.owner} {{\n{row.code}\n}}" if row.owner else row.code
    found = declarations(parse(text.encode(errors="replace")))
    return next(islice(found, bool(row.owner), None), None)


def _with_overloads(row: Row) -> str:
    return row.code + "".join(f"\nvoid {row.name}({listed});" for listed in row.overloads)


def _unseen(cases: list[Case], corpus: Path) -> list[Case]:
    """Those that match no training row in their code, nor in their name and sentence.

    Case, spacing, punctuation, comments and literals are ignored, as benchmarks rewrite them.
    """
    names, seen = {case.method.name for case in cases}, set()
    for shard in shard_paths(corpus, "train"):
        for row in map(json.loads, shard_lines(shard)):
            if row["name"] in names:
                seen.update(_keys(row["name"], row["code"], row["sentence"]))
    keyed = ((case, _keys(case.method.name, case.method.text, case.reference)) for case in cases)
    return [case for case, keys in keyed if seen.isdisjoint(keys)]


def _keys(name: str, code: str, sentence: str) -> list[str]:
    tokens = code_tokens(code.encode(errors="replace"))
    named = (
        one for one in tokens if one[0] not in "\"'0123456789" and one not in ("true", "false")
    )
    texts = " ".join(named), f"{name} {sentence}"
    return ["".join(_WORD.findall(text.lower())) for text in texts]


def _tl_codesum_cases(folder: Path) -> list[Case]:
    """Its methods have no class, and its comments are cut here to their first sentence."""

    def table(name: str) -> dict[str, str]:
        with gzip.open(folder / name, "rt", encoding="utf-8", errors="replace") as lines:
            return dict(line.strip().partition("\t")[::2] for line in lines)

    comments, cases = table(_TL_COMMENTS), []
    for number, code in table(_TL_CODE).items():
        unmasked = " ".join(_MASKS.get(token, token) for token in code.split())
        sentence = "".join(comments.get(number, "").partition(" . ")[:2]).strip()
        if sentence and (method := _method("$", unmasked)):
            cases.append(Case(f"{_TL_CODE}:{number}", method, sentence))
    return cases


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
