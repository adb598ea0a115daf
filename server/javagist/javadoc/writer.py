"""From summaries to insertions: the part that the editor and the command line share."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from javagist.java.declarations import Declaration
from javagist.javadoc.completing import Completion
from javagist.javadoc.escaping import Markup
from javagist.javadoc.gaps import Place, Rule, Skip, lacks_comment, short_head
from javagist.javadoc.headers import Header
from javagist.javadoc.insertion import Insertion, new_comment
from javagist.javadoc.layout import Style, Tag
from javagist.javadoc.own_words import as_its_author_says, sentence_from_tags
from javagist.javadoc.policy import CONFIDENT, Policy
from javagist.javadoc.tags import tags
from javagist.summary.summary import LIKELY, Origin, Summary
from javagist.wording.phrases import Phrase, render

_SENTENCE_RULES = (Rule.COMMENT, Rule.SUMMARY)
_UNTOLD = {
    "@deprecated": ("not", "for", "use", "in", "new", "code"),
    "@throws": ("if", "the", "operation", "fails"),
}
"""For an author's empty tag of which the code says nothing."""


class Doubt(NamedTuple):
    """A sentence that was written only because a gate demands one."""

    confidence: float
    declaration: Declaration
    text: str


@dataclass
class Tally:
    written: int = 0
    completed: int = 0
    by_writer: int = 0
    """How many of both have the writer's words."""
    by_hand: int = 0
    """The gaps that no insertion can mend."""
    skipped: Counter[Skip] = field(default_factory=Counter)

    def add_undone(self, other: "Tally") -> None:
        self.by_hand += other.by_hand
        self.skipped += other.skipped


class Documented(NamedTuple):
    insertions: list[Insertion]
    tally: Tally
    doubts: list[Doubt]


def to_summarise(places: Iterable[Place]) -> list[Declaration]:
    """Those whose gaps take more than fixed words."""
    return [
        place.declaration
        for place in places
        if not isinstance(place.declaration, Header)
        and any(not gap.opening and gap.rule != Rule.FULL_STOP for gap in place.mendable)
    ]


def documented(
    places: Sequence[Place],
    summaries: Mapping[Declaration, Summary],
    policy: Policy,
    style: Style,
    *,
    with_tags: bool,
) -> Documented:
    """Fills the gaps of one file. `summaries` has those that `to_summarise` names."""
    insertions, tally, doubts = list[Insertion](), Tally(), list[Doubt]()
    for place in places:
        declaration, summary = place.declaration, summaries.get(place.declaration)
        by_hand = (len(place.gaps) - len(place.mendable)) * len(place.name_nodes)
        tally.by_hand += by_hand * policy.has_standard
        skip = place.skip or (summary and _objection(summary, policy))
        tally.skipped.update([skip] if skip else [])
        if skip or not place.mendable:
            continue
        summary = summary and (_safest(summary) if policy.has_standard else summary)
        is_new = lacks_comment(declaration)
        if not is_new:
            insertions += completion_for(place, summary, style)
        elif summary:
            insertions += comment_for(
                declaration, summary, style, None if with_tags else place.heads
            )
        else:
            insertions += new_comment(declaration, _sentence(place, None), (), style)
        tally.written += is_new
        tally.completed += not is_new
        tally.by_writer += bool(summary and summary.written)
        is_worded = any(gap.rule in _SENTENCE_RULES for gap in place.mendable)
        is_sure = summary and summary.reaches(policy.min_confidence)
        if is_worded and not is_sure and not _known_sentence(place):
            text = render(_sentence(place, summary))
            doubts.append(Doubt(summary.confidence if summary else 0, declaration, text))
    return Documented(sorted(insertions, key=lambda one: one.offset), tally, doubts)


def comment_for(
    declaration: Declaration, summary: Summary, style: Style, heads: Sequence[str] | None
) -> list[Insertion]:
    """A new comment with the tags that have those `heads`, or with all if they are None."""
    known = _tags(declaration, summary) if heads is None or heads else []
    chosen = [tag for tag in known if heads is None or tag.head in heads]
    return new_comment(declaration, summary.description, chosen, style)


def completion_for(place: Place, summary: Summary | None, style: Style) -> list[Insertion]:
    """Adds to the comment that is there."""
    declaration, found = place.declaration, place.mendable
    completion = Completion(declaration, style)
    for gap in found:
        if gap.rule == Rule.FULL_STOP:
            completion.add_full_stop()
        if gap.rule == Rule.SUMMARY:
            completion.add_sentence(_sentence(place, summary))
        elif gap.opening:
            completion.add_lead_in(gap.opening)
    empty = [gap.head for gap in found if gap.rule == Rule.DESCRIPTION]
    known = (
        _tags(declaration, as_its_author_says(declaration, summary))
        if summary and (empty or place.heads)
        else []
    )
    described = {short_head(head): description for head, description in known}
    for head in empty:
        if description := described.get(short_head(head)) or _UNTOLD.get(head.split()[0]):
            completion.describe(Tag(head, description))
    for tag in known:
        if tag.head in place.heads:
            completion.add_tag(tag)
    return completion.insertions


def skipped_text(skipped: Counter[Skip]) -> str:
    """ "3 already documented, 1 marked @Override"."""
    return ", ".join(f"{count:,} {reason}" for reason, count in skipped.most_common() if count)


def _objection(summary: Summary, policy: Policy) -> Skip | None:
    if policy.has_standard:
        return None
    if not summary.reaches(policy.min_confidence):
        return Skip.UNSURE
    is_useful = summary.written is not None or summary.usefulness >= LIKELY
    return Skip.PLAIN if policy.only_useful and not is_useful else None


def _safest(summary: Summary) -> Summary:
    """A doubtful sentence gives way to the rival that risks least, however little that one says."""
    if summary.reaches(CONFIDENT) or summary.origin is Origin.AUTHOR:
        return summary
    chosen, verdict = max(summary.judged, key=lambda one: one.verdict._replace(useful=0).value)
    return replace(summary, chosen=chosen, verdict=verdict)


def _known_sentence(place: Place) -> Phrase | None:
    """One that needs no model."""
    fixed = [gap.opening for gap in place.gaps if gap.opening and gap.rule in _SENTENCE_RULES]
    return (Markup(fixed[0]),) if fixed else sentence_from_tags(place.declaration)


def _sentence(place: Place, summary: Summary | None) -> Phrase:
    if known := _known_sentence(place):
        return known
    if isinstance(place.declaration, Header):
        return place.declaration.sentence
    assert summary is not None
    return summary.sentence


def _tags(declaration: Declaration, summary: Summary) -> list[Tag]:
    written = summary.written.tags if summary.written else {}
    return [Tag(head, written.get(head, ours)) for head, ours in tags(declaration, summary)]
