"""Fits the judge to ratings.

The rated methods come from the validation projects. On a method that it was trained on, the network
would be surer of its words than it will ever be in use, and the judge would learn to expect that.
"""

import random
from collections.abc import Callable, Iterator, Mapping, Sequence
from itertools import islice
from pathlib import Path
from typing import NamedTuple

import torch
from torch import Tensor
from torch.nn import functional

from javagist.errors import UserError
from javagist.model.network import Network
from javagist.summary.brief import Brief
from javagist.summary.candidates import Candidate, Gist
from javagist.summary.gists import Outputs, gist_of
from javagist.summary.judge import Judge, save_judge, signature_of
from javagist.summary.judge_features import Features, Proposals, features
from javagist.summary.lexicon import Lexicon
from javagist.summary.shortlist import Shortlister, as_written
from javagist.summary.summariser import Summariser
from javagist_training.corpus.shards import Place, rows_at
from javagist_training.data.labelled import example_of
from javagist_training.data.sampling import as_batch
from javagist_training.evaluation.held_out import case_of
from javagist_training.evaluation.rating import LETTERS
from javagist_training.labels.gists import labelled_rows
from javagist_training.labels.lexicon import count_lexicon
from javagist_training.labels.ratings import Rating, read_ratings

_METHODS_A_BATCH = 32
_EPOCHS = 12
_RATE = 0.004
_WIDTH = 64
_DROPOUT = 0.1
_WEIGHT_DECAY = 0.4
_BLIND_SHARE = 0.15
"""Of the steps without the decoder's outputs, which the judge lacks with another network."""
_Written = tuple[Place, tuple[str, ...]]


class Lesson(NamedTuple):
    """A method whose candidates are the rated ones."""

    place: Place
    proposals: Proposals
    ratings: list[int]


def fit_model_judge(
    model: Path, corpus: Path, ratings: Path, seed: int, report: Callable[[str], None]
) -> int:
    """Returns the number of ratings. A corpus without the bundled gists keeps the lexicon."""
    summariser = Summariser(model, "cpu")
    counted = count_lexicon(labelled_rows(corpus, "train"))
    if counted.free:
        summariser.shortlist = Shortlister(summariser.vocabulary, counted)
    lexicon = summariser.shortlist.lexicon
    found = list(lessons(summariser, corpus, read_ratings(ratings)))
    if not found:
        raise UserError(f"{ratings} rates no method of the valid split of {corpus}")
    report(f"fitting to the ratings of {len(found):,} methods")
    save_judge(fit_judge(found, lexicon, summariser.network, seed), lexicon, model)
    return sum(len(lesson.ratings) for lesson in found)


def lessons(
    summariser: Summariser, corpus: Path, ratings: Mapping[Place, Sequence[Rating]]
) -> Iterator[Lesson]:
    """Any earlier network may have written a rated gist. This one says how likely it finds it."""
    rows = rows_at(corpus, ratings, "valid")
    briefs = ((row.place, Brief.of(case.method)) for row in rows if (case := case_of(row)))
    while batch := dict(islice(briefs, _METHODS_A_BATCH)):
        proposed = dict(zip(batch, summariser.propose(list(batch.values())), strict=True))
        written = [(at, one.words) for at in batch for one in ratings[at] if one.words]
        gists = _scored(summariser, proposed, list(dict.fromkeys(written)))
        for place, proposals in proposed.items():
            rated = [
                Candidate(gists[place, words][0], detail, kind)
                if words
                else Candidate(Gist.by_rule(detail), (), kind)
                for _, words, kind, detail in ratings[place]
            ]
            outputs = dict(gists[place, one.words] for one in ratings[place] if one.words)
            numbers = [LETTERS.index(one.letter) for one in ratings[place]]
            yield Lesson(place, proposals._replace(candidates=rated, outputs=outputs), numbers)


@torch.inference_mode()
def _scored(
    summariser: Summariser, proposed: Mapping[Place, Proposals], wanted: Sequence[_Written]
) -> dict[_Written, tuple[Gist, Outputs]]:
    """Each gist as it would be had the search found it."""
    if not wanted:
        return {}
    vocabulary, found = summariser.vocabulary, {}
    examples = [example_of(proposed[at].brief.tree, words, vocabulary) for at, words in wanted]
    ways, outputs = summariser.network.ways_to(*as_batch(examples)[:3])
    scored = zip(wanted, ways.logsumexp(2).tolist(), outputs.half().numpy(), strict=True)
    for (at, words), steps, own in scored:
        sizes = [len(one) for one in as_written(words, proposed[at].brief.tree, vocabulary)]
        spelled = summariser.shortlist.spelled(words, proposed[at].evidence)
        found[at, words] = gist_of(words, spelled, sizes, steps, own)
    return found


def batches_of(found: Sequence[Lesson], lexicon: Lexicon) -> list[tuple[Features, Tensor]]:
    starts = range(0, len(found), _METHODS_A_BATCH)
    return [
        (
            features((lesson.proposals for lesson in some), lexicon),
            torch.tensor([rating for lesson in some for rating in lesson.ratings]),
        )
        for some in (found[start : start + _METHODS_A_BATCH] for start in starts)
    ]


def fit_judge(found: Sequence[Lesson], lexicon: Lexicon, network: Network, seed: int) -> Judge:
    torch.manual_seed(seed)
    shuffler = random.Random(seed)
    batches = batches_of(shuffler.sample(found, len(found)), lexicon)
    judge = Judge(signature_of(network), _WIDTH, _DROPOUT)
    optimiser = torch.optim.AdamW(judge.parameters(), weight_decay=_WEIGHT_DECAY, fused=True)
    steps = _EPOCHS * len(batches)
    for step in range(steps):
        if step % len(batches) == 0:
            shuffler.shuffle(batches)
        seen, ratings = batches[step % len(batches)]
        if shuffler.random() < _BLIND_SHARE:
            seen = seen._replace(outputs=None)
        optimiser.param_groups[0]["lr"] = _RATE * min((step + 1) / 50, 1 - step / steps)
        optimiser.zero_grad()
        torch.autograd.backward(functional.cross_entropy(judge(seen), ratings))
        optimiser.step()
    return judge.eval()
