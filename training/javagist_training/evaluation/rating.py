"""Blind rating on the reviewer's scale: shuffled sheets of several systems' sentences.

A round is a folder. The rater sees `sheet-N.md` alone and writes `ratings-N.txt`; `key.json` says
which system wrote which sentence.
"""

import json
import math
import random
import re
import textwrap
from collections import Counter
from collections.abc import Sequence
from pathlib import Path
from string import ascii_lowercase
from typing import NamedTuple

from javagist.errors import UserError
from javagist_training.evaluation.held_out import Case

LETTERS = "WRPU"
"""Wrong, rewrite, plain and useful, in the order of a `Verdict`."""
COLUMNS = {"wrong": "W", "rewrite": "R", "plain": "P", "useful": "U", "approved": "PU"}
_SCALE = Path(__file__).parent.parent / "labels" / "scale.md"
_KEY = "key.json"
_METHODS_A_SHEET = 40
_HOW_TO_ANSWER = """
Write one line for each item to `{answers}` beside this sheet: its number, then each sentence's
letter with its rating, such as `12 aP bW cU`.
"""
_CORRECTIONS = "fixes.txt"
_HOW_TO_CORRECT = f"""
Where you approve at most one sentence, also add a line to `{_CORRECTIONS}` with the item's number
and the sentence that you would approve, such as `12 Removes the given user from this group.` Make
it the smallest change to a candidate that is true and natural, in the signature's words where they
do not mislead, and with no code, markup or details.
"""


class Entry(NamedTuple):
    """One system's sentence for a method."""

    system: str
    sentence: str
    confidence: float | None = None
    cells: Sequence[str] | None = None
    """For one of javagist's candidates, how the file of ratings stores it."""


class Rated(NamedTuple):
    rating: str
    place: str
    entry: Entry


def write_round(
    folder: Path,
    cases: Sequence[Case],
    entries: Sequence[Sequence[Entry]],
    seed: int,
    *,
    asks_for_corrections: bool = False,
) -> int:
    """Returns the number of sheets. A sentence that several systems share is rated once."""
    if (folder / _KEY).exists():
        raise UserError(f"{folder} already holds a round of ratings")
    shuffler, items, key = random.Random(seed), [], []
    for number, (case, said) in enumerate(zip(cases, entries, strict=True), start=1):
        distinct = list(dict.fromkeys(map(_blind, said)))
        shuffler.shuffle(distinct)
        letters = dict(zip(distinct, ascii_lowercase, strict=False))
        code = textwrap.dedent(" " * 4 + case.method.text.replace("\r", "").expandtabs(4))
        listed = "".join(f"{letter}. {text}\n" for text, letter in letters.items())
        where = f" In `{case.method.owner}`" * bool(case.method.owner)
        items.append(f"## {number}.{where}\n````java\n{code}\n````\n{listed}")
        key += [[f"{number}{letters[_blind(entry)]}", case.place, entry] for entry in said]
    folder.mkdir(parents=True, exist_ok=True)
    starts = range(0, len(items), _METHODS_A_SHEET)
    for sheet, start in enumerate(starts, start=1):
        head = _SCALE.read_text("utf-8") + _HOW_TO_ANSWER.format(answers=f"ratings-{sheet}.txt")
        head += _HOW_TO_CORRECT * asks_for_corrections
        text = "\n".join([head, *items[start : start + _METHODS_A_SHEET]])
        (folder / f"sheet-{sheet}.md").write_text(text, encoding="utf-8")
    (folder / _KEY).write_text(json.dumps(key))
    return len(starts)


def _blind(entry: Entry) -> str:
    """Capitals and full stops would tell an author's sentence from ours."""
    return entry.sentence.lower().rstrip(" .")


def read_round(folder: Path, *, is_whole: bool = True) -> list[Rated]:
    """Unless it must be whole, sentences without a rating are left out."""
    given: dict[str, str] = {}
    for path in sorted(folder.glob("ratings-*.txt")):
        for number, line in enumerate(path.read_text(encoding="utf-8-sig").splitlines(), start=1):
            item = re.fullmatch(rf"\W*(\d+)((?:\W*[a-z]\W*[{LETTERS}])+)\W*", line, re.IGNORECASE)
            if item is None and line.strip():
                raise UserError(f"{path}:{number}: expected a line such as `12 aP bW cU`")
            for letter, rating in re.findall(r"(\w)\W*(\w)", item[2]) if item else ():
                given[f"{item and item[1]}{letter.lower()}"] = rating.upper()
    key = json.loads((folder / _KEY).read_bytes())
    missing = list(dict.fromkeys(label for label, _, _ in key if label not in given))
    if missing and is_whole:
        raise UserError(
            f"{folder}: {len(missing)} sentences have no rating; the first is {missing[0]}"
        )
    return [Rated(given[at], place, Entry(*entry)) for at, place, entry in key if at in given]


def read_corrections(folder: Path) -> dict[str, str]:
    """The sentences that raters wrote where they approved too few, by place."""
    path = folder / _CORRECTIONS
    lines = path.read_text(encoding="utf-8-sig").splitlines() if path.exists() else []
    places = {label[:-1]: place for label, place, _ in json.loads((folder / _KEY).read_bytes())}
    found = (re.fullmatch(r"\W*(\d+)\W+([A-Z][\w ,'/-]*\.)\s*", line) for line in lines)
    return {places[one[1]]: one[2] for one in found if one and one[1] in places}


def score_row(name: str, rated: Sequence[Rated]) -> str:
    """A Markdown row of shares, each with its 95% Wilson interval."""
    counts = Counter(one.rating for one in rated)
    cells = []
    for letters in COLUMNS.values():
        count = sum(counts[letter] for letter in letters)
        low, high = wilson_interval(count, len(rated))
        cells.append(f"{count / len(rated):.1%} ({100 * low:.1f}-{100 * high:.1f})")
    return f"| {name} | {len(rated)} | {' | '.join(cells)} |"


def wilson_interval(count: int, total: int) -> tuple[float, float]:
    z = 1.96
    centre = (count + z * z / 2) / (total + z * z)
    radius = z * math.sqrt(count * (total - count) / total + z * z / 4) / (total + z * z)
    return max(0.0, centre - radius), min(1.0, centre + radius)
