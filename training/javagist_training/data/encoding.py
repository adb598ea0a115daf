"""Chooses the vocabulary from a corpus's training split, and encodes the corpus with it."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass, field
from enum import StrEnum
from functools import partial
from pathlib import Path

from tqdm import tqdm

from javagist.errors import UserError
from javagist.model.tree import Role, Tree, is_syntax
from javagist.model.vocabulary import SPECIAL_WORDS, Vocabulary
from javagist.wording.english import third_person
from javagist_training.corpus.shards import Row, read_index, read_shard, shard_paths
from javagist_training.data.examples import write_index, write_shard
from javagist_training.data.labelled import encode_labels, example_of
from javagist_training.data.targets import target_words

_OUTPUT_WORDS = 3072
_ALL_WORDS = 9216
_BUCKETS = 512
# An epoch draws fewer of the rows that teach little, or that would teach one project's habits.
_KIND_WEIGHTS = {"accessor": 0.25, "constructor": 0.4, "bodiless": 0.6, "method": 1.0}
_COPIES_OF_A_SENTENCE = 8
_COPIES_OF_AN_OPENING = 150
_ROWS_OF_A_PROJECT = 25_000


@dataclass
class _Counts:
    """Word counts are damped within a project, so that words in wide use rank first."""

    sentence_words: Counter[str] = field(default_factory=Counter)
    tree_words: Counter[str] = field(default_factory=Counter)
    openings: Counter[str] = field(default_factory=Counter)


class Targets(StrEnum):
    AUTHORS = "authors"
    GISTS = "gists"
    RATINGS = "ratings"
    """With a share of the gists."""


def encode_corpus(corpus: Path, out: Path, vocabulary: Vocabulary | None, of: Targets) -> int:
    """Returns the number of training examples."""
    train, valid = shard_paths(corpus, "train"), shard_paths(corpus, "valid")
    if not train or not valid:
        raise UserError(f"{corpus} needs at least one train project and one valid project")
    out.mkdir(parents=True, exist_ok=True)
    if any(out.iterdir()):
        raise UserError(f"{out} is not empty; choose another folder or empty it")
    has_all_kinds, has_ratings = False, of == Targets.RATINGS
    with ProcessPoolExecutor() as pool:
        vocabulary = vocabulary or _choose(
            list(tqdm(pool.map(_count, train), "counting", len(train)))
        )
        if of == Targets.AUTHORS:
            jobs = [([shard], out / f"train-{n:04}.npz") for n, shard in enumerate(train)]
            jobs.append((valid, out / "valid.npz"))
            counts = list(tqdm(pool.map(partial(_encode, vocabulary), jobs), "encoding", len(jobs)))
        else:
            encode = partial(encode_labels, corpus, vocabulary)
            files = out / "train-0000.npz", out / "valid.npz"
            kinds = list(pool.map(encode, ("train", "valid"), files, (has_ratings, False)))
            counts, has_all_kinds = [one.total() for one in kinds], "type" in kinds[0]
    if not counts[-1] or not any(counts[:-1]):
        raise UserError(f"{corpus} has no usable sentence in its train or its valid split")
    projects = [
        {key: project[key] for key in ("name", "commit", "licence")}
        for project in read_index(corpus)["projects"]
        if project["split"] == "train"
    ]
    count = sum(counts[:-1])
    write_index(
        out, vocabulary, count, projects, has_all_kinds=has_all_kinds, has_ratings=has_ratings
    )
    return count


def _targets(rows: Iterable[Row]) -> Iterator[tuple[Row, list[str]]]:
    for row in rows:
        if words := target_words(row.sentence, _returns_value(row.tree)):
            yield row, words


def _returns_value(tree: Tree) -> bool:
    return any(child.role == Role.RESULT and child.label != "void" for child in tree.children)


def _count(shard: Path) -> _Counts:
    counts = _Counts()
    for row, words in _targets(read_shard(shard)):
        counts.sentence_words.update(words[1:])
        counts.tree_words.update({node.label.lower() for node in row.tree.post_order()})
        # "Default constructor" and "Name of the user" only look like verbs. The third person tells.
        if row.sentence.lower().startswith(third_person(words[0]) + " "):
            counts.openings[words[0] + " (third person)"] += 1
        counts.openings[words[0]] += 1
    return counts


def _choose(projects: Sequence[_Counts]) -> Vocabulary:
    written: defaultdict[str, float] = defaultdict(float)
    read: defaultdict[str, float] = defaultdict(float)
    spellings: dict[str, Counter[str]] = {}
    openings: Counter[str] = sum((counts.openings for counts in projects), Counter())
    verbs = [
        verb
        for verb, count in openings.items()
        if openings[verb + " (third person)"] >= max(1, 0.1 * count) and verb != "be"
    ]
    for counts in projects:
        for spelled, count in counts.sentence_words.items():
            written[spelled.lower()] += count**0.5
            # Authors capitalise at random, so a capital needs a wide majority.
            vote = round(count**0.5 * (6 if spelled.islower() else 2 if spelled.isupper() else 1))
            spellings.setdefault(spelled.lower(), Counter())[spelled] += vote
        for verb in verbs:
            written[verb] += counts.openings[verb] ** 0.5
        for word, count in counts.tree_words.items():
            read[word] += count**0.5 * (100 if is_syntax(word) else 1)
    output = sorted(written, key=lambda word: (-written[word], word))
    output = [*SPECIAL_WORDS, *output][:_OUTPUT_WORDS]
    rest = sorted(
        (read.keys() | written.keys()) - set(output), key=lambda w: (-read[w] - written[w], w)
    )
    words = [*output, *rest][:_ALL_WORDS]
    spelled_words = [spellings[w].most_common(1)[0][0] if w in spellings else w for w in words]
    return Vocabulary(spelled_words, len(output), _BUCKETS, verbs)


def _encode(vocabulary: Vocabulary, job: tuple[list[Path], Path]) -> int:
    shards, path = job
    rows = (row for shard in shards for row in read_shard(shard))
    return encode_rows(rows, vocabulary, path, is_weighted=True)


def encode_rows(rows: Iterable[Row], vocabulary: Vocabulary, shard: Path, is_weighted: bool) -> int:
    """Writes those whose sentence the network can learn from, and returns their number."""
    examples, kinds, sentences = [], [], []
    for row, spelled in _targets(rows):
        words = tuple(word.lower() for word in spelled)
        if words[0] not in vocabulary.verbs:
            continue
        examples.append(example_of(row.tree, words, vocabulary))
        kinds.append(row.kind)
        sentences.append(words)
    copies, openings = Counter(sentences), Counter(words[:3] for words in sentences)
    weights = [
        _KIND_WEIGHTS[kind]
        * min(1, _COPIES_OF_A_SENTENCE / copies[words])
        * min(1, _COPIES_OF_AN_OPENING / openings[words[:3]]) ** 0.5
        * min(1, _ROWS_OF_A_PROJECT / len(sentences))
        for kind, words in zip(kinds, sentences, strict=True)
    ]
    write_shard(shard, examples, weights if is_weighted else [1.0] * len(examples))
    return len(examples)
