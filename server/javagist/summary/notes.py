"""The facts that a hover lists under the sentence."""

from collections.abc import Iterator

from javagist.java.facts import kinds, terms
from javagist.java.facts.kinds import Assigns, Guard, Returns, Step, Throws
from javagist.summary.clauses import catch_clause, lock_phrase
from javagist.summary.conditions import condition
from javagist.summary.english import lemma, third_person
from javagist.summary.nouns import phrase
from javagist.summary.phrases import Phrase, code, listing, say, sentence
from javagist.summary.summary import Summary

_MAX_NOTES = 4
_MAX_FIELDS = 5
_MUTATORS = frozenset({"add", "addAll", "put", "putAll", "remove", "removeAll", "clear", "set"})


def notes(summary: Summary) -> list[Phrase]:
    """Whole sentences, without what the summary's clause has said."""
    clause = summary.clause
    found = dict.fromkeys(
        sentence(note)
        for note in _notes(summary.brief.facts)
        if note and note[1:] != clause[-len(note) + 1 :]
    )
    return list(found)[:_MAX_NOTES]


def _notes(facts: tuple[kinds.Fact, ...]) -> Iterator[Phrase | None]:
    explained = set()
    for fact in facts:
        match fact:
            case Guard(test, Throws(exception)) if when := condition(test, in_part=True):
                explained.add(exception)
                yield say("throws {} if {}", code(exception), when)
            case Guard(test, Returns(value)) if value and terms.is_fixed(value):
                yield say("returns {} if {}", phrase(value), condition(test, in_part=True))
            case kinds.Catches(_, outcome) if said := catch_clause(fact):
                explained.add(outcome.exception if isinstance(outcome, Throws) else "")
                yield (third_person(lemma(said[1])), *said[2:])
    changed = dict.fromkeys(filter(None, map(_changed_field, facts)))
    possibly = [name for fact in facts if isinstance(fact, kinds.MayChange) for name in fact.fields]
    verb = "changes" if changed.keys() >= set(possibly) else "may change"
    if names := [code(name) for name in changed | dict.fromkeys(possibly)]:
        more = [("other", "fields")] if names[_MAX_FIELDS:] else []
        yield say(verb + " {}", listing(names[:_MAX_FIELDS] + more))
    for fact in facts:
        match fact:
            case kinds.Locks(lock):
                yield say("holds {}", lock_phrase(lock))
            case kinds.MayThrow(exception) if exception not in explained:
                yield say("may throw {}", code(exception))


def _changed_field(fact: kinds.Fact) -> str | None:
    match fact:
        case Step(Assigns(terms.Field(name)), None):
            return name
        case Step(terms.Call(terms.Field(name), method), None) if method in _MUTATORS:
            return name
    return None
