"""Code actions. Listing them never runs the model; carrying one out does.

void $0close() {…}    becomes    /** Closes this stream. */
                                 void close() {…}
"""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from enum import StrEnum
from itertools import islice
from typing import NamedTuple

from javagist.ide.cache import SummaryCache
from javagist.java.comments import is_generated
from javagist.java.damage import check_intact, is_parsed_around
from javagist.java.declarations import Declaration, Field, Method, TypeDefinition, declarations
from javagist.java.resolution.overriding import Overriding
from javagist.java.resolution.units import FindType, Unit
from javagist.java.syntax import Source
from javagist.javadoc.gaps import (
    Gap,
    Place,
    Rule,
    Skip,
    completeness,
    has_misplaced_comment,
    lacks_comment,
    signature_heads,
)
from javagist.javadoc.insertion import Insertion, checked_result, lacks_summary
from javagist.javadoc.layout import Style
from javagist.javadoc.policy import Policy
from javagist.javadoc.writer import comment_for, completion_for, documented, skipped_text
from javagist.summary.summary import Summary
from javagist.workspace.settings import Settings

_TITLE = "Generate Javadoc"
_FILE_TITLE = f"{_TITLE} for file"
_LONGEST_COMMENT = 2000
"""How far past the cursor a declaration may start and still have the cursor in its comment."""
_MAX_NAMED = 3
_REMARKABLE = (Skip.UNSURE, Skip.PLAIN, Skip.UNPARSED, Skip.MISPLACED)


class Kind(StrEnum):
    SENTENCE = "sentence"
    TAGS = "tags"
    REWORDED = "reworded"
    ADD_SUMMARY = "add summary"
    COMPLETE = "complete"
    RANGE = "range"


class Action(NamedTuple):
    """Enough to carry it out later, on the same version of the document."""

    title: str
    kind: Kind
    start: int
    end: int
    wording: int = 0
    refusal: str | None = None
    """Why it cannot be carried out."""


class Outcome(NamedTuple):
    insertions: list[Insertion]
    comments: int = 1
    """How many it writes or adds to."""
    remark: str | None = None
    """What it leaves to the user."""


def offered_actions(
    unit: Unit,
    start: int,
    end: int,
    cache: SummaryCache,
    policy: Policy,
    find: FindType,
    *,
    is_asked: bool,
) -> list[Action]:
    """Unasked, only a declaration's header or a selection of several offers anything."""
    source = unit.source
    check_intact(source)

    def count_wanted(start: int, end: int, reason: Skip | None = None) -> int:
        """Up to two."""
        places = policy.judge(unit, find, start + 1, end - 1)
        return len(list(islice((one for one in places if _is(one, reason)), 2)))

    declaration = _declaration_at(source, start, is_asked)
    actions = list(_own_actions(declaration, unit, find, cache)) if declaration else []
    needed = 1 if is_asked and not actions else 2
    if start < end and count_wanted(start, end) >= needed:
        actions.append(Action(f"{_TITLE} for selection", Kind.RANGE, start, end))
    if is_generated(source):
        actions.append(_refused(_FILE_TITLE, "this file is generated, so it is left alone"))
    elif (actions or is_asked) and count_wanted(0, len(source.data)):
        actions.append(Action(_FILE_TITLE, Kind.RANGE, 0, len(source.data)))
    elif is_asked and count_wanted(0, len(source.data), Skip.UNPARSED):
        actions.append(_refused(_FILE_TITLE, "the code around its methods does not parse"))
    return actions


def refused_actions(reason: str) -> list[Action]:
    """For a file in which nothing can be written."""
    return [_refused(title, reason) for title in (_TITLE, _FILE_TITLE)]


def action_places(action: Action, unit: Unit, policy: Policy, find: FindType) -> list[Place]:
    """The declarations that `carry_out` works on, with what they lack."""
    if action.kind == Kind.RANGE:
        return list(policy.judge(unit, find, action.start + 1, action.end - 1))
    touching = declarations(unit.source, action.start, action.end)
    named = [one for one in touching if one.name_node.start_byte == action.start]
    if action.kind == Kind.COMPLETE:
        return [_incomplete(one, unit, find) for one in named]
    rule = Rule.SUMMARY if action.kind == Kind.ADD_SUMMARY else Rule.COMMENT
    return [Place(one, [Gap(rule)]) for one in named]


def carry_out(
    action: Action,
    places: Sequence[Place],
    summaries: Mapping[Declaration, Summary],
    settings: Settings,
    style: Style,
) -> Outcome:
    if not any(place.mendable for place in places):
        return Outcome([], 0, "nothing here needs Javadoc")
    if action.kind == Kind.RANGE:
        outcome = _for_range(places, summaries, settings, style)
    else:
        declaration = places[0].declaration
        summary = summaries.get(declaration)
        others = summary.alternatives if summary and action.kind == Kind.REWORDED else []
        summary = others[action.wording] if action.wording < len(others) else summary
        if action.kind in (Kind.ADD_SUMMARY, Kind.COMPLETE):
            outcome = Outcome(completion_for(places[0], summary, style))
        else:
            assert summary is not None
            heads = None if action.kind == Kind.TAGS else ()
            outcome = Outcome(comment_for(declaration, summary, style, heads))
    checked_result(places[0].declaration.source.data, outcome.insertions)
    return outcome


def _for_range(
    places: Sequence[Place],
    summaries: Mapping[Declaration, Summary],
    settings: Settings,
    style: Style,
) -> Outcome:
    insertions, tally, doubts = documented(
        places, summaries, settings.policy, style, with_tags=settings.tags
    )
    left_out = skipped_text(Counter({reason: tally.skipped[reason] for reason in _REMARKABLE}))
    remarks = [f"left out {left_out}"] if left_out else []
    if doubts:
        least_sure = sorted(doubts, key=lambda doubt: doubt.confidence)[:_MAX_NAMED]
        remarks.append(f"review {', '.join(one.declaration.name for one in least_sure)} first")
    if tally.by_hand:
        remarks.append(f"`javagist check` lists {tally.by_hand:,} to mend by hand")
    return Outcome(insertions, tally.written + tally.completed, "; ".join(remarks) or None)


def _own_actions(
    declaration: Declaration, unit: Unit, find: FindType, cache: SummaryCache
) -> Iterator[Action]:
    at = declaration.name_node.start_byte
    if not is_parsed_around(declaration):
        noun = "method" if isinstance(declaration, Method) else declaration.kind
        yield _refused(_TITLE, f"the code around this {noun} does not parse")
    elif not declaration.doc_nodes and has_misplaced_comment(declaration):
        yield _refused(_TITLE, "its doc comment is misplaced; move that above the annotations")
    elif lacks_comment(declaration):
        yield Action(_TITLE, Kind.SENTENCE, at, at)
        if isinstance(declaration, Method) or signature_heads(declaration):
            yield Action(f"{_TITLE} with tags", Kind.TAGS, at, at)
        known = cache.get(declaration)
        for number, other in enumerate(known.alternatives if known else ()):
            yield Action(f"{_TITLE}: {other.gist_text}", Kind.REWORDED, at, at, number)
    else:
        if lacks_summary(declaration):
            yield Action("Add summary", Kind.ADD_SUMMARY, at, at)
        if any(gap.rule != Rule.SUMMARY for gap in _incomplete(declaration, unit, find).mendable):
            yield Action("Complete Javadoc", Kind.COMPLETE, at, at)


def _incomplete(declaration: Declaration, unit: Unit, find: FindType) -> Place:
    overriding = Overriding(unit, find)
    inherits = isinstance(declaration, Method) and overriding.is_marked_or_found(declaration)
    return completeness(declaration, inherits=inherits)


def _is(place: Place, reason: Skip | None) -> bool:
    """Left alone for that reason; or, with none, something to write."""
    return place.skip == reason and bool(reason or place.mendable)


def _declaration_at(source: Source, offset: int, is_asked: bool) -> Declaration | None:
    """The innermost one. The blanks before it and its doc comment count as its header."""
    found = None
    for one in declarations(source, offset, offset + _LONGEST_COMMENT):
        first = one.doc_nodes[0] if one.doc_nodes else one.node
        start = source.lines.start(source.lines.line_of(first.start_byte))
        if source.data[start : first.start_byte].strip():
            start = first.start_byte
        if start <= offset <= _reach(one, is_asked):
            found = one
    return found


def _reach(declaration: Declaration, is_asked: bool) -> int:
    """Asked for, the actions of a method or a field are there anywhere in it."""
    if is_asked and not isinstance(declaration, TypeDefinition):
        return declaration.node.end_byte
    if isinstance(declaration, Field):
        return declaration.name_node.end_byte
    return declaration.body.start_byte + 1 if declaration.body else declaration.node.end_byte


def _refused(title: str, reason: str) -> Action:
    return Action(title, Kind.RANGE, 0, 0, refusal=reason)
