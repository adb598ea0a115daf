"""The probability that a summary is true and readable: a logistic fit to blind ratings.

`javagist-train rate calibrate` prints the weights.
"""

import json
import math
from functools import cache
from pathlib import Path

from javagist.java.names import split_name
from javagist.summary.brief import Brief
from javagist.summary.english import is_english, lemma
from javagist.summary.gist import Gist, lemmas
from javagist.summary.naming import leading_verb
from javagist.summary.results import Clause
from javagist.summary.word_lists import GLUE, NEUTRAL, QUESTION_WORDS

CONFIDENT = 0.9
"""`javagist write` writes summaries from this confidence up, by default."""
_WEIGHTS = Path(__file__).with_name("confidence.json")


def signs(brief: Brief, gist: Gist, clause: Clause | None) -> dict[str, float]:
    named = set(map(lemma, brief.words))
    declared = [brief.owner, *(text for parameter in brief.parameters for text in parameter)]
    signature = {lemma(word.lower()) for text in declared for word in split_name(text)}
    added = set(lemmas(gist.words[1:])) - named - set(map(lemma, GLUE | NEUTRAL))
    is_question = bool(QUESTION_WORDS.intersection(brief.words[:1]))
    found = {
        "doubt": -(gist.score or 0.0),
        "from the name alone": gist.score is None,
        "words from the signature": len(added & signature),
        "words from elsewhere": len(added - signature),
        "words in the name": len(brief.words),
        "odd words in the name": sum(not is_english(word) for word in brief.words),
        "no verb in the name": not (leading_verb(brief) or is_question or brief.is_constructor),
        "question": brief.is_boolean,
        "parameters": min(len(brief.parameters), 4),
        "clause": clause is not None,
        "clause from names": clause is not None
        and clause.kind in ("steps", "delegation", "source"),
    }
    return {name: float(value) for name, value in found.items()}


def confidence(found: dict[str, float]) -> float:
    weights = _weights()
    odds = weights["bias"] + sum(weights.get(name, 0.0) * value for name, value in found.items())
    return 0.5 + 0.5 * math.tanh(odds / 2)


@cache
def _weights() -> dict[str, float]:
    weights: dict[str, float] = json.loads(_WEIGHTS.read_bytes())
    return weights
