"""A gist taken apart: its verb, its object, and the phrases that follow."""

from typing import NamedTuple

from javagist.summary.summary import Judged, Origin, Summary
from javagist.wording.english import base_of_third_person
from javagist.wording.phrases import Phrase
from javagist.wording.word_lists import LINKS, words

_TRUSTED = 0.7
"""A tag repeats no part of a sentence that has less confidence than this."""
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
    """Of our own best sentence, as people's are too free to be taken apart."""
    ours = Judged(summary.chosen, summary.verdict)
    ours = summary.rivals[0] if summary.origin is Origin.AUTHOR and summary.rivals else ours
    # A detail may have lowered the confidence, or raised it.
    plain = (one for one in summary.rivals if one.candidate == (ours.candidate.gist, (), "", ()))
    approved = max(one.verdict.approved for one in (ours, *plain))
    first, *rest = ours.candidate.gist.phrase
    verb = base_of_third_person(first)
    is_own = ours.candidate.gist.steps or not ours.candidate.kind
    if not (verb and is_own and summary.brief.is_method) or approved < confidence:
        return None
    particle = tuple(word for word in rest[:1] if word in _PARTICLES)
    parts = [Part("", ())]
    for word in rest[len(particle) :]:
        if word in _JOINTS:
            parts.append(Part(word, ()))
        else:
            parts[-1] = Part(parts[-1].link, (*parts[-1].words, word))
    return Clause((verb, *particle), parts)


def definite(phrase: Phrase) -> Phrase:
    """ "the file" for "a file" or "the given file"."""
    if phrase[:1] in (("this",), ("these",), ("all",)):
        return phrase
    start = int(phrase[:1] in (("a",), ("an",), ("the",)))
    return ("the", *(word for word in phrase[start:] if word not in ("given", "specified")))
