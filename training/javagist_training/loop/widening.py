"""Gives a trained network the vocabulary that gists need, with a start for each new word.

A new word's embedding is predicted from a pretrained BERT model's, which knows whether it is a verb
or a noun. The prediction is a ridge regression fitted to the words that the network already has.
"""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import replace
from pathlib import Path

import torch
from safetensors import SafetensorError, safe_open
from torch import Tensor

from javagist.errors import UserError
from javagist.model.network import Network
from javagist.model.store import Model
from javagist.model.tree import is_syntax
from javagist.model.vocabulary import SPECIAL_WORDS, Vocabulary
from javagist.summary.inflection import SUFFIXES, pieces
from javagist.summary.shortlist import NOUN_PHRASE_OPENERS, Evidence
from javagist_training.corpus.shards import Row
from javagist_training.data.targets import gist_words

_OUTPUT_WORDS = 1536
_NEW_WORDS = 4096
_COPY_WEIGHT = 0.02
"""A word that the tree has can be copied, so such a use is little reason to make it writable."""
_RIDGE = 1.0


def widened(model: Model, rows: Iterable[Row], pretrained: Path) -> Model:
    """Each row's sentence is a gist."""
    old, tables = model.vocabulary, model.network.state_dict()
    vocabulary = _vocabulary(old, rows)
    words = [word.lower() for word in vocabulary.words]
    before = torch.tensor([old.embedding_id(word) for word in words])
    embeddings, is_new = tables["words"][before], before >= len(old.words)
    inputs = _pretrained_embeddings(pretrained, words)
    is_fitted = ~is_new & torch.tensor([word.isalpha() for word in words])
    x, y = inputs[is_fitted], embeddings[is_fitted]
    weights = torch.linalg.solve(x.T @ x + _RIDGE * torch.eye(x.shape[1]), x.T @ y)
    predicted = inputs[is_new] @ weights
    # What the regression cannot predict tells words apart, so a new word gets as much at random.
    noise = torch.randn(predicted.shape, generator=torch.Generator().manual_seed(0))
    embeddings[is_new] = predicted + 0.5 * (y - x @ weights).std(0) * noise

    written, biases = before[: vocabulary.output_size], tables["out_bias"]
    tables["out_bias"] = biases[written.clamp(max=len(biases) - 1)]
    tables["words"] = torch.cat([embeddings, tables["words"][len(old.words) :]])
    config = replace(model.network.config, vocabulary_size=len(vocabulary))
    network = Network(replace(config, output_size=vocabulary.output_size))
    network.load_state_dict(tables)
    return replace(model, network=network, vocabulary=vocabulary)


def _vocabulary(old: Vocabulary, rows: Iterable[Row]) -> Vocabulary:
    needed: dict[str, float] = {}
    spellings: dict[str, Counter[str]] = {}
    verbs, syntax = set(old.verbs), set[str]()
    for row in rows:
        copyable = Evidence(row.tree).nodes
        syntax.update(node.label for node in row.tree.post_order() if is_syntax(node.label))
        said = gist_words(row.sentence) or []
        verbs.update(set(said[:1]) - NOUN_PHRASE_OPENERS)
        for spelled in said:
            word = spelled.lower()
            is_copied = pieces(word, copyable)[0] in copyable
            needed[word] = needed.get(word, 0) + (_COPY_WEIGHT if is_copied else 1)
            spellings.setdefault(word, Counter())[spelled] += 1
    if not needed:
        raise UserError("the corpus has none of the methods that the bundled gists name")
    output = [*SPECIAL_WORDS, *SUFFIXES, *sorted(needed, key=lambda w: (-needed[w], w))]
    del output[_OUTPUT_WORDS:]
    known = {word.lower(): word for word in old.words}
    common = sorted(spellings, key=lambda word: (-spellings[word].total(), word))
    new = [word for word in common if word not in known and spellings[word].total() > 1]
    words = dict.fromkeys([*output, *known, *sorted(syntax), *new[:_NEW_WORDS]])
    usual = known | {word: counts.most_common(1)[0][0] for word, counts in spellings.items()}
    return Vocabulary([usual.get(word, word) for word in words], len(output), old.buckets, verbs)


def _pretrained_embeddings(folder: Path, words: Sequence[str]) -> Tensor:
    """For each word, the mean of its word pieces' embeddings, its last piece's, and a constant."""
    try:
        listed = (folder / "vocab.txt").read_text(encoding="utf-8").splitlines()
        with safe_open(folder / "model.safetensors", "pt") as file:
            names = file.keys()
            name = next(name for name in names if name.endswith("word_embeddings.weight"))
            table = file.get_tensor(name).float()
    except (OSError, StopIteration, SafetensorError) as error:
        raise UserError(f"{folder} needs a BERT model's vocab.txt and model.safetensors") from error
    numbers = {piece: number for number, piece in enumerate(listed)}
    rows = []
    for word in words:
        pieces = table[_word_pieces(word.replace("+", "##"), numbers) or [0]]
        rows.append(torch.cat([pieces.mean(0), pieces[-1], torch.ones(1)]))
    return torch.stack(rows)


def _word_pieces(word: str, numbers: dict[str, int], mark: str = "") -> list[int]:
    """The longest piece first, as WordPiece takes them."""
    for end in range(len(word), 0, -1):
        if mark + word[:end] in numbers:
            return [numbers[mark + word[:end]], *_word_pieces(word[end:], numbers, "##")]
    return []
