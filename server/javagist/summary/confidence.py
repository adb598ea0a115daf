"""The probability that a sentence is true and readable: a logistic fit to blind ratings.

It chooses among the gists, and is the confidence that users see. `javagist-train rate calibrate`
prints the weights.
"""

import json
import math
from functools import cache
from itertools import pairwise
from pathlib import Path

from javagist.java.names import split_name
from javagist.summary.brief import Brief
from javagist.summary.english import is_english, is_noun, lemma, lemmas_of, meanings
from javagist.summary.gist import Gist, lemmas
from javagist.summary.plain import quoting_gist
from javagist.summary.reading import leading_verb
from javagist.summary.results import Clause
from javagist.summary.word_lists import (
    ABBREVIATIONS,
    CLAIMLESS,
    CODE_VERBS,
    PREPOSITIONS,
    QUESTION_WORDS,
    words,
)

Signs = dict[str, float]
QUOTES_THE_NAME = "quotes the name"
_WEIGHTS = Path(__file__).with_name("confidence.json")
_SMALL = frozenset(CLAIMLESS | {"true", "if", "whether", "new", "when"})
_PLUMBING = words("context argument state registry environment stream writer reader canvas")
_GUESSED_CLAUSES = ("steps", "delegation", "either")


class Witness:
    """Reads the signs of trouble off one method's gists."""

    def __init__(self, brief: Brief) -> None:
        self._brief = brief
        self._named = meanings(brief.name)
        self._owner = meanings(brief.owner)
        self._parameters = brief.input_words
        compounds = [
            brief.owner,
            *(
                text
                for name, written in brief.parameters
                for text in (name, written.partition("<")[0])
            ),
        ]
        split = [[lemma(word.lower()) for word in split_name(text)] for text in compounds]
        heads = {words[-1] for words in split if words}
        self._modifiers = {word for words in split for word in words[:-1]} - heads - self._named
        self._has_verb = bool(
            leading_verb(brief)
            or QUESTION_WORDS.intersection(brief.words[:1])
            or brief.is_constructor
        )
        self._odd_words = sum(
            not is_english(word) and word not in ABBREVIATIONS for word in brief.words
        )

    def signs(self, gist: Gist) -> Signs:
        brief, is_written = self._brief, bool(gist.steps)
        said = lemmas(gist.words)
        added = set(said[1:]) - self._named - lemmas_of(_SMALL)
        name_signs = {
            "words in the name": min(len(brief.words), 6),
            "one-word name": len(brief.words) == 1,
            "odd words in the name": min(self._odd_words, 2),
            "no verb in the name": not self._has_verb,
            "preposition in the name": not PREPOSITIONS.isdisjoint(brief.words),
            "question": brief.is_boolean,
            "parameters": min(len(brief.parameters), 3),
        }
        if is_quoting(gist, brief):
            return {QUOTES_THE_NAME: 1.0}
        if not is_written:
            found = {f"name alone: {sign}": value for sign, value in name_signs.items()}
            found["name alone"] = True
            return {sign: float(value) for sign, value in found.items()}
        doubts = [-step for step in gist.steps]
        pairs = list(pairwise([*said, "."]))
        word_signs = {
            "doubt": math.log(0.2 + sum(doubts)),
            "doubt of the worst word": min(max(doubts[:-1]), 8),
            "doubt of the verb": min(doubts[0], 5),
            "doubt of the end": min(doubts[-1], 5),
            "another verb": said[0] not in self._named
            and brief.words[:1] not in (("get",), ("is",)),
            "words from parameters": len(added & self._parameters),
            "words from the owner": len(added & self._owner - self._parameters),
            "words from the body": len(added - self._owner - self._parameters),
            "clipped compounds": sum(
                a in self._modifiers and (b in lemmas_of(_SMALL) or b == ".") for a, b in pairs
            ),
            "added links": sum(
                word in PREPOSITIONS and word not in brief.words for word in gist.words
            ),
            "cut": gist.is_cut,
            "added words, one-word name": len(added) * (len(brief.words) == 1),
            "added words, several parameters": len(added) * (len(brief.parameters) > 1),
            "skips the first parameter": self._skips_first_parameter(added),
            "verb that may be a noun": said[0] in self._named
            and is_noun(said[0])
            and said[0] not in CODE_VERBS,
            "returns, with parameters": said[0] == "return"
            and not self._has_verb
            and bool(brief.parameters),
            "handles or performs": said[0] in ("handle", "perform") and said[0] not in self._named,
            "odd words added": sum(not is_english(word) for word in added),
            "acts on a number or a context": self._acts_on_plumbing(said),
            "returns its own type": said[0] == "return"
            and not self._has_verb
            and bool(brief.parameters)
            and brief.owner.startswith(brief.result_type or "?"),
            "boolean, but a command": brief.is_boolean
            and not brief.parameters
            and said[0] not in ("return", "check"),
            "no body": not brief.has_body,
            "acts on the owner": bool(brief.parameters) and said[1] == "this",
        }
        return {sign: float(value) for sign, value in (name_signs | word_signs).items()}

    def _acts_on_plumbing(self, said: list[str]) -> bool:
        """ "Plays the given volume", "Evaluates the given context"."""
        if len(self._brief.words) > 1 or said[1:3] != ["the", lemma("given")]:
            return False
        numbers = (one.name for one in self._brief.parameters if one.type.islower())
        return not _PLUMBING.union(*map(meanings, numbers)).isdisjoint(said[3:5])

    def _skips_first_parameter(self, added: set[str]) -> bool:
        first = {
            m
            for parameter in self._brief.parameters[:1]
            for text in parameter
            for m in meanings(text)
        }
        return bool(added & self._parameters) and first.isdisjoint(added | self._named)


def is_quoting(gist: Gist, brief: Brief) -> bool:
    return not gist.steps and gist.words[1:] == (*quoting_gist(brief)[1:], *brief.manner)


def clause_signs(clause: Clause | None) -> Signs:
    if clause is None:
        return {}
    return {"clause from names" if clause.kind in _GUESSED_CLAUSES else "clause": 1.0}


def confidence(signs: Signs) -> float:
    weights = _weights()
    odds = weights["bias"] + sum(weights.get(sign, 0.0) * value for sign, value in signs.items())
    return min(round(0.5 + 0.5 * math.tanh(odds / 2), 3), 0.999)


@cache
def _weights() -> Signs:
    weights: Signs = json.loads(_WEIGHTS.read_bytes())
    return weights
