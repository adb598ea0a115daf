"""A gist without the model: what the name says and no more. The verb is in its base form."""

from javagist.java.facts import kinds
from javagist.java.names import split_name
from javagist.summary import english
from javagist.summary import word_lists as lists
from javagist.summary.actions import step_phrase
from javagist.summary.brief import Brief
from javagist.summary.conditions import condition
from javagist.summary.naming import noun_of, spoken, verb_of, with_articles
from javagist.summary.phrases import Code, Phrase, listing
from javagist.summary.reading import is_event, is_fluent, leading_verb

_TAKES_ITS_ARGUMENT = lists.words(
    "add append delete parse print process register remove send visit"
)


def plain_gist(brief: Brief) -> Phrase:
    if brief.is_constructor:
        return ("create", "a", "new", Code(brief.name), *_link("from", brief))
    if brief.name == "main" and brief.is_static:
        return ("run", "this", "class", "as", "a", "program")
    return _from_words(brief) or _from_only_step(brief) or quoting_gist(brief)


def quoting_gist(brief: Brief) -> Phrase:
    """The last resort, which is never wrong and says nothing."""
    if brief.result_type and not is_fluent(brief):
        return ("return", "the", "result", "of", "the", Code(brief.name), "operation")
    return ("perform", "the", Code(brief.name), "operation")


def _from_words(brief: Brief) -> Phrase | None:
    words = _spoken_name(brief)
    if not words:
        return None
    if words[-1] in lists.LINKS or words[-1] == "than":
        if len(brief.parameters) != 1 or words[-1] in ("if", "when", "and", "or"):
            return None
        words = (*words, *_given(brief))
    first, rest = words[0], words[1:]
    if is_event(brief):
        event = rest if first == "on" else words
        return ("handle", "the", *event, *(() if event[-1:] == ("event",) else ("event",)))
    if leading_verb(brief) and first not in ("do", "try"):
        return _command(brief, first, rest)
    if brief.is_boolean:
        question = _question(brief, first, rest)
        return question and ("return", "whether", *question)
    if is_fluent(brief):
        setting = noun_of(rest if first == "with" else words)
        return setting and ("set", *setting.words)
    if not brief.result_type:
        return None
    if first in ("to", "as", "new") and rest and lists.LINKS.isdisjoint(rest):
        is_own = not brief.parameters and not brief.is_static and first != "new"
        if rest == ("instance",):
            return ("create", "a", "new", "instance")
        return ("return", *(("this", "object", "as") if is_own else ()), "a", *rest)
    is_getter = not brief.parameters
    is_action = any(map(english.is_clearly_verb, words[:-1])) or english.base_of_third_person(first)
    return ("return", "the", *words) if is_getter and noun_of(words) and not is_action else None


def _spoken_name(brief: Brief) -> Phrase:
    """`asVector3f` gives "as vector3f"."""
    said: list[str] = []
    for word in spoken([word for word in split_name(brief.name) if word.lower() in brief.words]):
        if said and (word.isdigit() or (len(word) == 1 and said[-1][-1].isdigit())):
            said[-1] += word
        else:
            said.append(word)
    return tuple(said)


def _command(brief: Brief, first: str, rest: Phrase) -> Phrase | None:
    verb = ("return",) if first == "get" and brief.result_type else verb_of(brief.words[0])
    if not rest:
        # With parameters, a lone verb's object could be any of them, or the owner.
        if first in _TAKES_ITS_ARGUMENT and len(brief.parameters) == 1:
            return (*verb, *_given(brief))
        is_own = not brief.parameters and not brief.is_static and not brief.result_type
        return _from_only_step(brief) or ((*verb, "this", "object") if is_own else None)
    if first == "compare" and rest[0] == "to" and not brief.is_static:
        return (*verb, "this", "object", *rest)
    if rest[-1].endswith(("ing", "est")) and english.is_adjective(rest[-1]):
        return None
    if rest[0] in ("and", "or"):
        if len(rest) < 3 or not english.is_verb(rest[1]):
            return None
        return (*verb, rest[0], english.third_person(rest[1]), *with_articles(rest[2:]))
    is_verb = english.is_clearly_verb(brief.words[0]) or brief.words[0] in lists.SAME_VERB
    if not is_verb or "and" in rest or "or" in rest or not _ends_in_noun(rest):
        return None
    if any(english.is_clearly_verb(word) and not english.is_noun(word) for word in rest):
        return None
    return (*verb, *with_articles(rest))


def _ends_in_noun(words: Phrase) -> bool:
    last = words[-1]
    is_other = last in lists.DANGLING or last in (
        "out",
        "up",
        "previous",
        "next",
        "one",
        "void",
        "main",
    )
    is_noun = english.is_noun(last) or english.is_plural(last) or not english.is_english(last)
    return is_noun and not is_other and not last.endswith(("ed", "ly")) and last != "ready"


def _question(brief: Brief, first: str, rest: Phrase) -> Phrase | None:
    is_relation = first in ("contains", "matches", "intersects", "supports", "accepts", "overlaps")
    if is_relation and not brief.is_static and (brief.parameters or rest):
        said = (*rest, "of", *_given(brief)) if rest == ("any",) else with_articles(rest)
        return ("this", "object", first, *(said or _given(brief)))
    if not rest or len(brief.parameters) > 1 or (brief.is_static and not brief.parameters):
        return None
    if rest[0].endswith("ly"):
        return None
    subject = _given(brief) or ("this", "object")
    if first in ("is", "are", "was"):
        if len(rest) > 1 and english.is_adjective(rest[-1]) and (noun := noun_of(rest[:-1])):
            return (*noun.words, "are" if noun.is_plural else "is", rest[-1])
        if "given" in rest:
            return None if brief.is_static else ("this", "object", "is", *rest)
        is_thing = len(rest) < 4 and _ends_in_noun(rest) and not english.is_adjective(rest[-1])
        return (*subject, "is", *(("a",) if is_thing else ()), *rest)
    if first in ("has", "needs") and not brief.is_static:
        return ("this", "object", first, *with_articles(rest))
    if first in ("can", "should") and english.is_verb(rest[0]) and not brief.is_static:
        return ("this", "object", first, rest[0], *with_articles(rest[1:]))
    return None


def _from_only_step(brief: Brief) -> Phrase | None:
    """`void exit() { engine.shutdown(); }` gives "shut down the engine"."""
    match brief.facts:
        case (kinds.Step(condition=None) as step,) | (
            kinds.Step(condition=None) as step,
            kinds.MayChange(),
        ) if said := step_phrase(step):
            return (english.lemma(said[0]), *said[1:])
        case (kinds.Result(value, True),) if brief.is_boolean and (said := condition(value)):
            return ("return", "whether", *said)
    return None


def _link(word: str, brief: Brief) -> Phrase:
    return (word, *_given(brief)) if brief.parameters else ()


def _given(brief: Brief) -> Phrase:
    if not brief.parameters:
        return ()
    nouns = [
        noun_of(split_name(name)) or noun_of(split_name(written.partition("<")[0]))
        for name, written in brief.parameters
    ]
    if None in nouns or len(set(nouns)) < len(nouns) or len(nouns) > 3:
        return ("the", "given", "value" if len(nouns) == 1 else "values")
    return ("the", "given", *listing([noun.words[1:] for noun in nouns if noun]))
