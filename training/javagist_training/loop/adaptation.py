"""Tunes a model on one codebase's own Javadoc, and measures it on files that it was not shown.

There are two stages. The first learns the authors' sentences, which teaches their style but also
details that a summary may not claim, so that the judge rejects much of what it writes. The second
learns, for each method, the gist that the judge accepts and that comes nearest to the author's.
"""

import random
import time
from collections import Counter
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from javagist.errors import UserError
from javagist.model.device import choose_device
from javagist.model.store import load_model, save_model
from javagist.summary.brief import Brief
from javagist.summary.judge import load_judge, save_judge
from javagist.summary.summariser import Summariser
from javagist.summary.summary import LIKELY, Summary
from javagist.wording.phrases import render, sentence
from javagist_training.corpus.manifest import Project
from javagist_training.corpus.mining import mine
from javagist_training.corpus.shards import Row
from javagist_training.data.encoding import encode_rows
from javagist_training.data.examples import write_index
from javagist_training.evaluation.bleu import smoothed_bleu
from javagist_training.evaluation.held_out import Case, case_of, cases_among
from javagist_training.labels.lexicon import with_habits
from javagist_training.loop.process_group import ProcessGroup
from javagist_training.loop.recipe import Recipe, train_model

_MIN_EXAMPLES = 200
_MIN_CASES = 20
_MAX_HELD_OUT_ROWS = 2000
_HELD_OUT_SHARE = 0.2
_AUTHORS_STAGE = Recipe(
    epochs=4,
    minutes=None,
    batch_size=48,
    seed=0,
    checkpoint_minutes=24 * 60,
    rate=0.0015,
    width=256,
    dropout=0.1,
    warm_up_steps=8,
)
_GISTS_STAGE = replace(_AUTHORS_STAGE, epochs=2, rate=0.0005)
_AUTHORS_SHARE, _CHOOSING_SHARE = 0.5, 0.4
"""The most that each may take of the time that is left when it begins."""


class Outcome(NamedTuple):
    examples: int
    cases: int
    files: int
    """The number that were held out."""
    before: float
    """The gists' smoothed BLEU on the held-out cases."""
    after: float


def adapt_model(
    codebase: Path,
    start: Path,
    out: Path,
    minutes: float,
    device: str,
    seed: int,
    report: Callable[[str], None],
) -> Outcome:
    """Writes the model folder `out`. Reading and scoring count against `minutes`."""
    deadline = time.monotonic() + 60 * minutes
    if out.exists() and (not out.is_dir() or any(out.iterdir())):
        raise UserError(f"{out} is not an empty folder; choose another")
    choose_device(device)
    vocabulary, name = load_model(start).vocabulary, codebase.resolve().name
    train, held_out = split_by_file(list(mine(Project(name, "train", "", "", codebase))), seed)
    cases, (judge, lexicon) = cases_among(held_out), load_judge(start)
    judging = judge, with_habits(lexicon, train)

    def summaries(model: Path, of: list[Case]) -> list[Summary]:
        nonlocal device
        summariser = Summariser(model, device, report)
        found = summariser.summarise([Brief.of(case.method) for case in of])
        device = str(summariser.device)  # The CPU, once a GPU has failed.
        return found

    def score(model: Path) -> float:
        gists = [summary.gist_text for summary in summaries(model, cases)]
        return smoothed_bleu(gists, [case.reference for case in cases])

    def encode(rows: list[Row], folder: Path) -> int:
        folder.mkdir()
        count = encode_rows(rows, vocabulary, folder / "train-0.npz", is_weighted=False)
        write_index(folder, vocabulary, count, [{"name": name}])
        checks = encode_rows(held_out, vocabulary, folder / "valid.npz", is_weighted=False)
        return count if checks else 0

    def seconds_left() -> float:
        return max(deadline - time.monotonic(), 1e-3)

    def tune(model: Path, folder: Path, stage: Recipe, share: float) -> Path:
        recipe = replace(stage, minutes=share * seconds_left() / 60, seed=seed)
        group = ProcessGroup(choose_device(device))
        train_model(folder, folder, recipe, group, report, load_model(model), with_curves=False)
        save_judge(*judging, folder / "model")
        return folder / "model"

    with TemporaryDirectory(prefix="javagist-") as scratch:
        first, second = Path(scratch, "authors"), Path(scratch, "gists")
        count = encode(train, first)
        if count < _MIN_EXAMPLES or len(cases) < _MIN_CASES:
            raise UserError(
                f"{codebase} has too few usable Javadoc comments: {count:,} to learn from and "
                f"{len(cases):,} in other files to score on, where adapting needs "
                f"{_MIN_EXAMPLES} and {_MIN_CASES}; tests and generated files do not count"
            )
        out.mkdir(parents=True, exist_ok=True)
        started = time.monotonic()
        before = score(start)
        scoring = time.monotonic() - started
        deadline -= 2 * scoring  # Validating and scoring are still to come.
        if time.monotonic() > deadline:
            raise UserError("reading and scoring used up the time; give more --minutes")

        tuned = tune(start, first, _AUTHORS_STAGE, _AUTHORS_SHARE)
        affordable = int(_CHOOSING_SHARE * seconds_left() / (2 * scoring) * len(cases))
        drawn = random.Random(seed).sample(train, min(len(train), max(affordable, _MIN_EXAMPLES)))
        paired = [(row, case) for row in drawn if (case := case_of(row))]
        rivals = (summaries(model, [case for _, case in paired]) for model in (tuned, start))
        nearest = (_nearest(row, found) for (row, _), *found in zip(paired, *rivals, strict=True))
        if encode(list(filter(None, nearest)), second):
            tuned = tune(tuned, second, _GISTS_STAGE, 1)
        after, model = score(tuned), load_model(tuned)
    model.about["scores"] |= {"bleu_before": round(before, 2), "bleu_after": round(after, 2)}
    save_model(model, out)
    save_judge(*judging, out)
    return Outcome(count, len(cases), len({row.path for row in held_out}), before, after)


def split_by_file(rows: list[Row], seed: int) -> tuple[list[Row], list[Row]]:
    """The rows to train on and to hold out. A file's comments resemble each other too much."""
    sizes = Counter(row.path for row in rows)
    wanted, held = min(_HELD_OUT_SHARE * len(rows), _MAX_HELD_OUT_ROWS), set()
    for path in random.Random(seed).sample(sorted(sizes), len(sizes)):
        if sizes[path] <= wanted:
            held.add(path)
            wanted -= sizes[path]
    return [r for r in rows if r.path not in held], [r for r in rows if r.path in held]


def _nearest(row: Row, summaries: list[Summary]) -> Row | None:
    """The row with the likely gist that is most like its own sentence."""
    judged = (one for s in summaries for one in s.judged)
    gists = (one.gist for one, verdict in judged if one.gist.steps and verdict.approved >= LIKELY)
    texts = (render(sentence(gist.phrase)) for gist in gists)
    best = max(texts, key=lambda text: smoothed_bleu([text], [row.sentence]), default=None)
    return row._replace(sentence=best) if best else None
