"""Picks the one fact that adds most to a gist, and words it as a trailing clause."""

from collections.abc import Iterator

from javagist.java.facts import kinds, terms
from javagist.java.facts.kinds import Outcome, Returns, Step, Throws
from javagist.java.facts.terms import Call, Operation, Term, value_of
from javagist.summary import word_lists as lists
from javagist.summary.actions import action_phrase, each_of, new_object, step_phrase
from javagist.summary.brief import Brief
from javagist.summary.conditions import condition
from javagist.summary.english import lemma, meanings
from javagist.summary.gist import lemmas
from javagist.summary.nouns import phrase, phrase_or_code, source_text
from javagist.summary.phrases import Code, Phrase, code, listing, say
from javagist.summary.results import Clause, about_elements, constants_used, result_clauses

MAX_WORDS = 26
KINDS = (
    "stub",
    "lazy",
    "defaults",
    "search",
    "catch",
    "guard",
    "result",
    "formula",
    "fallback",
    "either",
    "choice",
    "steps",
    "loop",
    "lock",
    "null check",
    "guard in code",
    "source",
    "delegation",
    "creation",
    "may change",
    "may throw",
    "fluent",
)
"""From the most useful to the least."""
_EMPTY_WORDS = lists.CLAIMLESS | lists.words(
    """action add be build call contain create depend do entry get give go have impl internal look
    m may new perform return self set store super tag then through under update use util whether
    which"""
)
_FEW_STEPS = 3
"""Among more steps than this, the bare name of one callee tells a reader little."""


def best_clause(brief: Brief, gist: Phrase) -> Clause | None:
    known = set(lemmas(gist)) | _EMPTY_WORDS
    known |= meanings(brief.name)
    room = MAX_WORDS - len(gist)
    candidates = [
        clause
        for clause in _clauses(brief, gist, known)
        if clause.words
        and len(clause.words) <= room
        and _news(clause.words, known)
        and "it" not in clause.words[-1:]
        and not (clause.kind == "creation" and _names_known_type(clause.words, known))
        and not (clause.words[0] in ("as", "by") and clause.words[0] in gist)
        and not (clause.kind == "delegation" and _restates(clause.words[1:], gist, known))
    ]
    return min(candidates, key=lambda clause: KINDS.index(clause.kind), default=None)


def _names_known_type(said: Phrase, known: set[str]) -> bool:
    """ "Creates a builder as a new Builder"."""
    return "new" in said and not _news((said[said.index("new") + 1],), known)


def _restates(action: Phrase, gist: Phrase, known: set[str]) -> bool:
    """The gist's own verb again reads as a stutter, and so does its own object."""
    verb = lemma(action[0])
    return verb == lemma(gist[0]) or not _news(action, known) - {verb}


def _news(said: Phrase, known: set[str]) -> set[str]:
    """The words that it adds. Whose method is called is no news if the method's name is none."""
    words = [
        word.rpartition(".")[2] if "calling" in said and isinstance(word, Code) else word
        for word in said
    ]
    return set(lemmas(tuple(words))) - known


def stub_gist(brief: Brief) -> Phrase | None:
    """A method that is empty or only throws does not do what its name says."""
    match brief.facts:
        case (kinds.Stub(Returns(None)),):
            return ("does", "nothing")
        case (kinds.Stub(Throws(exception)),):
            return say("throws {} on every call", code(exception))
    return None


def _clauses(brief: Brief, gist: Phrase, known: set[str]) -> Iterator[Clause]:
    for fact in brief.facts:
        match fact:
            case kinds.Stub(Returns(value)) if value is not None:
                is_answer = gist[0] in ("returns", "gets") and "if" not in gist
                joint = ", which is always {}" if is_answer else ", always returning {}"
                yield Clause("stub", say(joint + " in this implementation", phrase(value)))
            case kinds.Lazy(store, is_keyed):
                kept = say(", creating it and keeping it in {} if absent", phrase(store))
                yield Clause("lazy", kept if is_keyed else say(", computing it on first use"))
            case kinds.Defaults(values):
                yield Clause("defaults", _defaults(values))
            case kinds.Search():
                yield Clause("search", _search(fact, gist))
            case kinds.Catches():
                yield Clause("catch", catch_clause(fact))
            case kinds.Guard(test, outcome):
                yield _guard(test, outcome, gist, brief)
            case kinds.Branches(subject, is_by_type):
                joint = ", depending on the type of {}" if is_by_type else ", depending on {}"
                yield Clause("choice", say(joint, phrase(subject)))
            case kinds.Either():
                yield Clause("either", _either(fact, gist))
            case kinds.Loops(collection, None) if collection is not None:
                yield Clause("loop", say(", going through {}", _whole(collection)))
            case kinds.Loops(None, test) if test is not None:
                yield Clause("loop", say(", looping until {}", condition(terms.negation(test))))
            case kinds.Validates(test):
                yield Clause("null check", say(", after checking that {}", condition(test)))
            case kinds.Fallback(Returns(value)) if value and _is_lookup(brief, value):
                yield Clause("fallback", say(", {} if there is none", _outcome(fact.outcome, gist)))
            case kinds.Result():
                # After other steps, the last call is not how the method does its job.
                has_steps = any(isinstance(one, Step) for one in brief.facts)
                found = result_clauses(fact, gist, brief.is_boolean)
                yield from (one for one in found if one.kind != "delegation" or not has_steps)
            case kinds.Locks(lock):
                yield Clause("lock", say(", while holding {}", lock_phrase(lock)))
            case kinds.MayChange(fields) if len(fields) <= _FEW_STEPS:
                changed = [phrase(terms.Field(name)) or code(name) for name in fields]
                is_sure = any(
                    isinstance(one, Step) and isinstance(one.action, kinds.Assigns)
                    for one in brief.facts
                )
                yield Clause(
                    "may change", None if is_sure else say(", and may update {}", listing(changed))
                )
            case kinds.MayThrow(exception):
                yield Clause("may throw", say(", and may throw {}", code(exception)))
    yield from _steps([fact for fact in brief.facts if isinstance(fact, Step)], known, gist)


def _outcome(outcome: Outcome, gist: Phrase) -> Phrase | None:
    if isinstance(outcome, Throws):
        return say("throwing {}", code(outcome.exception))
    if outcome.value is None or outcome.value == terms.This():
        return say("doing nothing") if outcome.is_idle else None
    if gist[0] == "returns" and "if" in gist:
        return say("as") if outcome.value == terms.TRUE else say("and {}", phrase(outcome.value))
    is_alternative = gist[0] in ("returns", "gets") and "whether" not in gist
    return say("or {}" if is_alternative else "returning {}", phrase(outcome.value))


def _guard(test: Term, outcome: Outcome, gist: Phrase, brief: Brief) -> Clause:
    kind, ending = "guard", _outcome(outcome, gist)
    if outcome == Returns(terms.This(), True) and gist[0] == "returns":
        ending = say("or this object")
    match test:
        case Operation("==", (terms.Argument(), terms.NULL)) if isinstance(outcome, Throws):
            kind = "null check"
        case Operation("!", (needed,)) if ending == ("doing", "nothing"):
            if not brief.manner and (said := condition(needed)):
                return Clause(kind, say(", but only if {}", said))
    joint = ", {} when {}" if ending == ("as",) else ", {} if {}"
    if said := condition(test, in_part=True):
        return Clause(kind, say(joint, ending, said))
    match test:
        case Operation("!", (Operation("!=", operands),)):
            test = Operation("==", operands)
        case Operation("!", (needed,)):
            joint, test = ", {} unless {}", needed
    text = source_text(test) if ending != ("as",) else None
    return Clause("guard in code", say(joint, ending, code(text) if text else None))


def _either(fact: kinds.Either, gist: Phrase) -> Phrase | None:
    test = condition(fact.condition)
    match fact.first, fact.second:
        case Returns(first), Returns(second):
            values = [phrase(value) if value else None for value in (first, second)]
            joint = ", which is" if gist[0] == "returns" and "if" not in gist else ", returning"
            return say(joint + " {} if {} and {} otherwise", values[0], test, values[1])
        case (Call() | kinds.Assigns() as one, Call() | kinds.Assigns() as other):
            actions = action_phrase(one), action_phrase(other)
            is_stutter = any(one and lemma(one[0]) == lemma(gist[0]) for one in actions)
            if actions[0] != actions[1] and not is_stutter:
                return say(", {} if {} and {} otherwise", actions[0], test, actions[1])
    return None


def _whole(collection: Term) -> Phrase | None:
    """ "the items", "the entries of the cache"."""
    match value_of(collection):
        case Call(owner, "values" | "keySet" | "entrySet" as view, ()):
            members = {"values": "values", "keySet": "keys", "entrySet": "entries"}[view]
            return say(f"the {members} of {{}}", phrase(owner))
        case terms.This():
            return None
    return phrase(collection)


def catch_clause(fact: kinds.Catches) -> Phrase | None:
    if len(fact.exceptions) > 2:
        return None
    is_general = fact.exceptions[0] in ("Exception", "Throwable")
    caught = ("exception",) if is_general else listing([*map(code, fact.exceptions)], "or")
    match fact.outcome:
        case Throws(thrown) if thrown not in fact.exceptions:
            return say(", turning any {} into a {}", caught, code(thrown))
        case Returns(value) if value is not None and value != terms.This():
            return say(", returning {} on any {}", phrase(value), caught)
        case None | Returns():
            return say(
                ", logging any {} instead of throwing" if fact.logs else ", ignoring any {}", caught
            )
    return None


def _defaults(values: tuple[tuple[str, Term], ...]) -> Phrase | None:
    settings = []
    for name, value in values:
        is_simple = terms.is_fixed(value) or isinstance(value, terms.Field)
        is_own = isinstance(value, Call) and value.receiver == terms.This()
        said = (phrase(value) if is_simple or is_own else None) or new_object(value)
        if said and (setting := say("{} set to {}", code(name), said)):
            settings.append(setting)
    return say(", with {}", listing(settings[:2])) if settings else None


def _search(fact: kinds.Search, gist: Phrase) -> Phrase | None:
    if fact.found in (terms.TRUE, terms.FALSE):
        test = about_elements(fact.collection, "any", fact.condition)
        if (
            fact.found == terms.TRUE
            and fact.otherwise == Returns(terms.FALSE, True)
            and "if" in gist
        ):
            return say(", that is, if {}", test)
        return say(", returning {} if {}", phrase(fact.found), test)
    nothing = about_elements(fact.collection, "no", fact.condition)
    nothing = nothing or say("{} matches", each_of(fact.collection, "no"))
    return say(", {} if {}", _outcome(fact.otherwise, gist), nothing or ("nothing", "matches"))


def _is_lookup(brief: Brief, value: Term) -> bool:
    is_search = brief.words[:1] in (("get",), ("find",), ("lookup",), ("search",), ("index",))
    return is_search and value in (terms.NULL, terms.Literal("-1"))


def lock_phrase(lock: Term) -> Phrase | None:
    match lock := value_of(lock):
        case terms.This():
            return say("the lock on this object")
        case Call(_, "readLock" | "writeLock" as name, ()):
            return say(f"the {name.removesuffix('Lock')} lock")
    said = phrase_or_code(lock)
    is_lock = said and lemmas(said)[-1:] in (["lock"], ["mutex"], ["monitor"])
    return said if is_lock else say("the lock on {}", said)


def _steps(steps: list[Step], known: set[str], gist: Phrase) -> Iterator[Clause]:
    """The two that tell most, in their order; or else the one."""
    told = dict.fromkeys(filter(None, map(step_phrase, steps)))
    if len(steps) > _FEW_STEPS:
        told = {said: None for said in told if said[0] != "calling"}
    news = {said: len(_news(said, known)) for said in told if not _restates(said, gist, known)}
    worth = {
        said: min(count, 3)
        - 1.5 * (said[0] == "calling")
        - 0.5 * (said[0] in ("setting", "storing"))
        for said, count in news.items()
    }
    best = sorted(worth, key=lambda said: -worth[said])[:2]
    pair = [said for said in told if said in best]
    if len(pair) == 2 and "if" not in pair[1]:
        first, second = pair
        shares_verb = first[0] == second[0] and not lists.PREPOSITIONS & {*first, *second}
        is_clumsy = first[0] == second[0] and not shares_verb
        if "if" not in first and not is_clumsy and first[-1] != second[-1]:
            yield Clause("steps", say(", {} and {}", first, second[1:] if shares_verb else second))
    for said in best:
        yield Clause("steps", say(", {}", said))
    for step in steps if len(steps) == 1 and steps[0] == Step(steps[0].action) else ():
        yield Clause("source", constants_used(step.action))
