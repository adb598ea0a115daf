"""LDA topics of comments. A topic is of a category if its likeliest words meet the word list."""

import random
from collections.abc import Sequence
from typing import NamedTuple

from gensim.corpora import Dictionary
from gensim.models import LdaModel
from gensim.parsing.preprocessing import STOPWORDS

from javagist.concerns.classifier import Category
from javagist.concerns.vocabulary import words_of
from javagist.concerns.word_lists import categories_named
from javagist.errors import UserError

TOPICS, TOP_WORDS = 50, 20
_MAX_COMMENTS = 40_000
"""Of more, a random draw is read."""
_COMMENTS_A_TOPIC = 10
_MAX_PASSES = 10


class Topic(NamedTuple):
    number: int
    share: float
    """Of the comments' words."""
    words: list[str]
    categories: list[Category]


class TopicModel:
    """One comment is one document. A small codebase gets fewer than `count` topics."""

    def __init__(self, comments: Sequence[str], count: int = TOPICS) -> None:
        drawn = random.Random(0).sample(comments, min(len(comments), _MAX_COMMENTS))
        documents = list(map(_terms, drawn))
        self._dictionary = Dictionary(documents)
        self._dictionary.filter_extremes(no_below=2, no_above=0.5)
        bags = list(filter(None, map(self._dictionary.doc2bow, documents)))
        count = min(count, len(bags) // _COMMENTS_A_TOPIC)
        if count < 2:
            raise UserError(
                f"topics need at least {2 * _COMMENTS_A_TOPIC} comments that share words, "
                f"and there are {len(bags)}"
            )
        passes = min(_MAX_PASSES, _MAX_COMMENTS // len(bags))
        self._lda = LdaModel(
            bags, count, self._dictionary, passes=passes, random_state=0, eval_every=None
        )

    def topics(self, top_words: int = TOP_WORDS) -> list[Topic]:
        weights = self._lda.state.sstats.sum(1)
        found = []
        for number, weight in enumerate(weights.tolist()):
            likeliest = self._lda.show_topic(number, top_words)
            words = [word for word, chance in likeliest if chance > 1 / len(self._dictionary)]
            share = weight / float(weights.sum())
            found.append(Topic(number, share, words, categories_named(" ".join(words))))
        return found

    def main_topics(self, texts: Sequence[str]) -> list[int | None]:
        """None for a text that has no word of the model's."""
        bags = [self._dictionary.doc2bow(_terms(text)) for text in texts]
        best = self._lda.inference(bags)[0].argmax(1).tolist()
        return [number if bag else None for number, bag in zip(best, bags, strict=True)]


def _terms(text: str) -> list[str]:
    return [w for w in words_of(text) if len(w) > 2 and w.isalpha() and w not in STOPWORDS]
