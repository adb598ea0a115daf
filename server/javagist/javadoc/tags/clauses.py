"""A gist taken apart: its verb, its object, and the phrases that follow."""

from typing import NamedTuple

from javagist.summary.summary import Origin, Summary
from javagist.wording.english import base_of_third_person
from javagist.wording.phrases import Phrase
from javagist.wording.word_lists import LINKS, words

_TRUSTED = 0.85
"""A tag repeats no part of a sentence that has less confidence than this."""
_SIMPLE = 12
"""In words."""
_JOINTS = (LINKS - {"and", "or"}) | words("using that whether against between over under about")
_PARTICLES = words("up down out off back")


class Part(NamedTuple):
    link: str
    """The preposition or conjunction before it. Empty for the verb's object."""
    words: Phrase


class Clause(NamedTuple):
    verb: Phrase
    """In its base form, with any particle: "look up"."""
    parts: list[Part]

    @property
    def object(self) -> Phrase:
        return self.parts[0].words

    @property
    def rest(self) -> Phrase:
        """All that follows the verb."""
        return tuple(word for link, said in self.parts for word in (link, *said) if word)


def clause_of(summary: Summary, confidence: float = _TRUSTED) -> Clause | None:
    """Of the author's sentence if that is simple enough to take apart, or else of our own best."""
    gist = _gist(summary, confidence) if summary.brief.is_method else ()
    verb = base_of_third_person(gist[0]) if gist else None
    if verb is None:
        return None
    rest = ["given" if word in ("specified", "provided") else word for word in gist[1:]]
    particle = tuple(word for word in rest[:1] if word in _PARTICLES)
    parts = [Part("", ())]
    for word in rest[len(particle) :]:
        if word in _JOINTS:
            parts.append(Part(word, ()))
        else:
            parts[-1] = Part(parts[-1].link, (*parts[-1].words, word))
    return Clause((verb, *particle), parts)


def _gist(summary: Summary, confidence: float) -> Phrase:
    judged = summary.judged
    if summary.origin is Origin.AUTHOR:
        if len(summary.gist) <= _SIMPLE and all(word.isalpha() for word in summary.gist):
            return summary.gist
        judged = judged[1:]
    if not judged:
        return ()
    gist, _, kind, _ = judged[0].candidate
    # A detail may have lowered the confidence in the gist.
    approved = max(verdict.approved for one, verdict in judged if one.gist == gist)
    is_detail_alone = kind and not gist.steps and not judged[0].candidate.tail
    return () if is_detail_alone or approved < confidence else gist.phrase


def definite(phrase: Phrase) -> Phrase:
    """ "the file" for "a file" or "the given file"."""
    if phrase[:1] in (("this",), ("these",), ("all",)):
        return phrase
    start = int(phrase[:1] in (("a",), ("an",), ("the",)))
    return ("the", *(word for word in phrase[start:] if word not in ("given", "specified")))
