"""The values that a method fills in for its overload, in words: "with no timeout"."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from javagist.java.facts import kinds, terms
from javagist.java.facts.terms import Call, Constant, Literal, Term
from javagist.java.names import split_name
from javagist.summary.details.context import Context
from javagist.summary.details.detail import Detail, Kind, after_any
from javagist.wording import english
from javagist.wording.naming import noun_of, spoken, variable_noun
from javagist.wording.phrases import Phrase, listing, say

_MAX_SETTINGS = 3
_LIMITS = ("limit", "timeout", "maximum")
_ALWAYS_IN_FORCE = ("charset", "encoding", "encoder", "loader", "locale", "size", "zone", "format")
"""There is no doing without these, so null stands for a default."""
_STARTS = ("start", "from", "begin")
_FLAG_VERBS = ("force", "overwrite", "escape", "reuse", "retry", "throw", "block", "cache", "fail")


class _Setting(NamedTuple):
    kind: Kind
    opening: str
    """Settings with the same opening share it."""
    words: Phrase | None


def defaults(context: Context) -> Iterator[Detail | None]:
    for fact in context.all(kinds.Defaults):
        filled = [(name, value) for name, value in fact.values if not _is_passed_on(value)]
        is_whole_array = any(map(_is_length, (value for _, value in fact.values)))
        found = [_setting(context, name, value) for name, value in filled]
        settings = [one for one in found if one and one.words]
        if is_whole_array:
            continue
        if not 0 < len(settings) == len(found) <= _MAX_SETTINGS:
            yield _unworded(fact, filled)
            continue
        groups: dict[str, list[Phrase]] = {}
        for one in settings:
            groups.setdefault(one.opening, []).append(one.words or ())
        said = [
            (
                *opening.split(),
                *listing(items, "or" if opening in ("with no", "without") else "and"),
            )
            for opening, items in groups.items()
        ]
        if list(groups) in (["with", "with no"], ["with no", "with"]):
            said[1] = said[1][1:]
        elif len(said) > 1:
            yield _unworded(fact, filled)
            continue
        kind = max((one.kind for one in settings), key=list(Kind).index)
        yield after_any(kind, [fact], (",", *listing(said)))


def _unworded(fact: kinds.Defaults, filled: list[tuple[str, Term]]) -> Detail | None:
    """That there are defaults, where their values have no good words."""
    if not filled or not all(terms.is_fixed(value) for _, value in filled):
        return None
    name, value = filled[0]
    is_named = len(filled) == 1 and value not in (terms.TRUE, terms.FALSE, terms.NULL)
    noun = variable_noun(name) if is_named else None
    what = noun.words[1:] if noun and "default" not in noun.words else ("settings",)
    return after_any(Kind.DEFAULT_SETTING, [fact], say(", using the default {}", what))


def _is_passed_on(value: Term) -> bool:
    return any(isinstance(part, terms.Argument) for part in terms.subterms(value))


def _is_namesake(value: Constant | Literal, name: str) -> bool:
    return isinstance(value, Constant) and english.meanings(value.name) <= english.meanings(name)


def _is_length(value: Term) -> bool:
    return isinstance(value, terms.Member | Call) and value.name in ("length", "size")


def _setting(context: Context, name: str, value: Term) -> _Setting | None:
    if value in (terms.TRUE, terms.FALSE):
        return _flag(name, value == terms.TRUE)
    noun = variable_noun(name)
    thing = noun.words[1:] if noun else None
    words = spoken(split_name(name))
    is_limit = any(word in _LIMITS for word in words)
    match value:
        case terms.NULL if thing and thing[-1] in _ALWAYS_IN_FORCE:
            return _Setting(Kind.DEFAULT_SETTING, "using", ("the", "default", *thing))
        case _ if value in (terms.NULL, Literal('""')) or terms.is_empty_value(value):
            return _Setting(Kind.DEFAULT_ABSENT, "with no", thing)
        case Literal("-1" | "-1L") | Constant("Integer.MAX_VALUE" | "Long.MAX_VALUE"):
            return _Setting(Kind.DEFAULT_ABSENT, "with no", thing) if is_limit else None
        case Literal("0") if words and words[0] in _STARTS:
            return _Setting(Kind.DEFAULT_NUMBER, "starting", say("at the beginning"))
        case Literal(text) if text[0] not in "\"'" and noun and not noun.is_plural:
            return _Setting(
                Kind.DEFAULT_NUMBER, "with", say("a {} of {}", thing, context.nouns.phrase(value))
            )
        case Constant(text) | Literal(text) if re.search(r"UTF.?8\W?$", text):
            return _Setting(Kind.DEFAULT_SETTING, "using", ("UTF-8",))
        case Constant(text) | Call(_, text, ()) | terms.Field(text) if "default" in text.lower():
            bare = tuple(word for word in thing or () if word != "default")
            return _Setting(Kind.DEFAULT_SETTING, "using", say("the default {}", bare or None))
        case Call(terms.TypeName(), "now" | "currentTimeMillis", ()) | terms.New("Date", ()):
            return _Setting(Kind.DEFAULT_SETTING, "using", say("the current time"))
        case Constant() | Literal() if not _is_namesake(value, name):
            said = say("{} as the {}", context.nouns.phrase(value), thing)
            return _Setting(Kind.DEFAULT_CONSTANT, "using", said)
        case terms.Field() | Call(terms.This(), _, ()) if context.nouns.this.words[1] != "object":
            own = context.nouns.noun(value)
            is_own = own and own.words[0] == "the" and not context.brief.is_static
            if own and is_own and thing and own.words[-1] == thing[-1]:
                this = context.nouns.this.words
                return _Setting(
                    Kind.DEFAULT_OWN, "using", (*this[:-1], this[-1] + "'s", *own.words[1:])
                )
        case terms.New(_, ()) if thing and thing[-1] in ("options", "settings", "configuration"):
            return _Setting(Kind.DEFAULT_SETTING, "using", ("the", "default", *thing))
        case terms.New(_, ()) if noun and not noun.is_plural:
            return _Setting(Kind.DEFAULT_OWN, "using", say("a new {}", thing))
    return None


def _flag(name: str, is_on: bool) -> _Setting | None:
    """`includeHidden` set to false is "without including hidden ones" only if that reads well."""
    words = split_name(name)
    words = words[words[:1] in (("should",), ("do",), ("is",)) :]
    said = spoken(words)
    if not said:
        return None
    if said in (("ignore", "case"), ("case", "sensitive")):
        ignores = is_on == (said[0] == "ignore")
        return _Setting(Kind.DEFAULT_FLAG, "", say("ignoring case" if ignores else "matching case"))
    if said[0] in ("recursive", "recurse", "recursively") and len(said) == 1:
        return _Setting(Kind.DEFAULT_FLAG, "", say("recursively" if is_on else "without recursing"))
    thing = noun_of(words[1:])
    is_verb = english.is_clearly_verb(said[0]) or said[0] in _FLAG_VERBS
    if is_verb and thing and not english.is_adjective(said[-1]):
        doing = (english.gerund(said[0]), *thing.words[thing.is_plural :])
        return _Setting(Kind.DEFAULT_FLAG, "" if is_on else "without", doing)
    if is_verb and len(said) == 1 and not is_on:
        return _Setting(Kind.DEFAULT_FLAG, "without", (english.gerund(said[0]),))
    if is_verb and len(said) == 1 and said[0] in ("overwrite", "replace", "append"):
        doing = (
            say(
                "appending to any existing content"
                if said[0] == "append"
                else "replacing any existing one"
            )
            or ()
        )
        return _Setting(Kind.DEFAULT_FLAG, "", doing)
    if len(said) == 1 and is_on and said[0] in ("strict", "lenient", "silent", "quiet", "verbose"):
        return _Setting(Kind.DEFAULT_FLAG, "in", (said[0], "mode"))
    if said[0] == "with" and thing:
        return _Setting(
            Kind.DEFAULT_FLAG, "with" if is_on else "without", thing.words[thing.is_plural :]
        )
    return None
