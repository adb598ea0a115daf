"""What the sources propose: gists, and the sentences that they make with details."""

from collections.abc import Sequence
from typing import NamedTuple

from javagist.java.facts.kinds import Fact
from javagist.summary.details import Detail, Form
from javagist.wording.phrases import Phrase

_MAX_DETAILS = 3
_DETAILED_GISTS = 4


class Gist(NamedTuple):
    """A sentence without a detail, a capital or a full stop."""

    phrase: Phrase
    """As it is shown, with its verb in the third person."""
    words: tuple[str, ...]
    """As the network writes it: in lower case, with its verb in the base form."""
    steps: tuple[float, ...] = ()
    """The log-probability of each word and then of the end; empty if a rule wrote it."""

    @classmethod
    def by_rule(cls, phrase: Phrase) -> "Gist":
        return cls(phrase, tuple(word.lower() for word in phrase))

    @property
    def form(self) -> Form:
        verb, rest = self.words[0], self.words[1:3]
        if verb in ("return", "check") and (rest == ("true", "if") or rest[0] in ("whether", "if")):
            return Form.CHECK if verb == "check" else Form.QUESTION
        return Form.VALUE if verb == "return" else Form.ACTION


class Candidate(NamedTuple):
    gist: Gist
    tail: Phrase = ()
    """The detail's words, from the comma or the word that joins them to the gist."""
    kind: str = ""
    """Of the detail that gave the tail, or the whole of a gist that a rule wrote."""
    facts: Sequence[Fact] = ()
    """Those behind the detail."""


def candidates(gists: Sequence[Gist], details: Sequence[Detail]) -> list[Candidate]:
    """Each gist alone, the first few with each detail, and the details that can stand alone."""
    found = [Candidate(gist) for gist in gists]
    for detail in details[:_MAX_DETAILS]:
        source = detail.kind, detail.facts
        tails = ((gist, detail.after(gist.form)) for gist in gists[:_DETAILED_GISTS])
        found += [Candidate(gist, tail, *source) for gist, tail in tails if tail]
        if detail.alone:
            found.append(Candidate(Gist.by_rule(detail.alone), (), *source))
    return found
