"""Why a sentence of the writer's cannot be used. A reply is untrusted: the code can steer it."""

import re
from collections.abc import Iterator
from contextlib import suppress

from javagist.java.declarations import Kind
from javagist.java.facts import kinds, terms
from javagist.java.facts.kinds import Guard, Returns, Throws
from javagist.summary.brief import Brief
from javagist.writer.prompt import SUMMARY, Prompt

_MAX_CHARACTERS = 280
_NAME = re.compile(r"[^\W\d][\w$]*")
_CODE_LIKE = re.compile(r"[a-z][A-Z]|[A-Z]{2}[a-z]{2}|[_$]")
_THROWABLE = re.compile(r"[A-Z]\w*(?:Exception|Error)")
_QUOTED = re.compile(r"`([^`]*)`|([\w.]+\(\)|\w{2,}(?:\.\w{2,})+)")
_ALWAYS_KNOWN = frozenset({"null", "true", "false", "this", "nan"})
_STATED_NUMBER = re.compile(r"(?<![\w.])(?:0x[\da-f]+|\d+(?:,\d{3})*(?:\.\d+)?)(?!\d|-b[ia])", re.I)
_LITERAL_NUMBER = re.compile(r"0x[\da-f_]+|\d[\d_]*(?:\.\d+)?(?:e-?\d+)?", re.IGNORECASE)
_PRIMITIVES = frozenset({"boolean", "byte", "char", "short", "int", "long", "float", "double"})
_GIVES_NULL = r"\breturn(?:s|ing) null\b|^returns .*, or null\b"
_SAYS_IDLE = r"\b(?:nothing|no|not|empty|ignor|default|override|subclass|hook|placeholder|stub)"


def objection(key: str, text: str, prompt: Prompt, brief: Brief) -> str | None:
    """`key` is the summary's or a tag's. None if the text passes."""
    if len(text) > _MAX_CHARACTERS:
        return "it is too long"
    # A letter that the source lacks may not fit the file's encoding.
    if not all(one.isprintable() and (one.isascii() or one in prompt.text) for one in text):
        return "it has a character that the code does not"
    if re.search(r"\b(\w+ \w+ \w+) \1\b|^\W*$", text):
        return "it is not a sentence"
    for unknown in (*_unknown_names(text, prompt.text), *_unknown_numbers(text, prompt.text)):
        return f"it names {unknown}, which is not in the prompt"
    plain = text.replace("`", "").lower()
    claim = f"returns {plain}" if key == "@return" else plain
    for pattern, fact in _ruled_out(key, prompt, brief):
        if re.search(pattern, claim):
            return f"it contradicts a fact: {fact}"
    return None


def _unknown_names(text: str, shown: str) -> Iterator[str]:
    """An exception must be there whole. Another name may be part of one, or a plural."""
    whole, lowered = set(_NAME.findall(shown)), shown.lower()
    quoted = {name for span in _QUOTED.finditer(text) for name in _NAME.findall(span[0])}
    for name in _NAME.findall(re.sub(r"\b\d\w*", "", text)):
        if _THROWABLE.fullmatch(name):
            is_known = name in whole
        else:
            is_word = name not in quoted and not _CODE_LIKE.search(name)
            folded = name.lower()
            is_known = is_word or folded in _ALWAYS_KNOWN or folded.removesuffix("s") in lowered
        if not is_known:
            yield name


def _unknown_numbers(text: str, shown: str) -> Iterator[str]:
    """By value, so that 255 is in `0xFF`. The number in "32-bit" or "0-based" is part of a word."""
    literals = [*_LITERAL_NUMBER.findall(shown), *re.findall(r"\d+", shown)]
    known = set(map(_value, literals))
    return (number for number in _STATED_NUMBER.findall(text) if _value(number) not in known)


def _value(number: str) -> float | None:
    digits = re.sub("[_,]", "", number.lower())
    with suppress(ValueError, OverflowError):
        return float(int(digits, 16) if digits.startswith("0x") else digits)
    return None


def _ruled_out(key: str, prompt: Prompt, brief: Brief) -> Iterator[tuple[str, str]]:
    """Patterns of claims in lower case, each with the fact that makes it false."""
    if not re.search(r"(?i)synchroniz|lock|atomic|concurren|volatile|thread", prompt.text):
        yield r"(?<!not )thread.safe", "nothing in it guards against other threads"
    if not brief.is_method:
        yield from _ruled_out_kinds(brief) if key == SUMMARY else ()
        return
    if key in (SUMMARY, "@return"):
        yield from _ruled_out_results(brief)
    if key == SUMMARY:
        yield from _ruled_out_effects(brief)
    for fact in brief.facts:
        match fact:
            case Guard(terms.Operation("==", (terms.Argument(name), terms.NULL)), outcome):
                when = rf"\b(?:if|when) (?:the )?(?:given )?{re.escape(name.lower())} is null\b"
                if isinstance(outcome, Returns):
                    thrown = "^" if key.startswith("@throws") else r"\bthrow\w* (?:\S+ ){0,2}"
                    yield thrown + when, f"it returns if {name} is null"
                elif key == f"@param {name}":
                    yield r"\b(?:may|can) be null|, or null\b", f"it throws if {name} is null"
                else:
                    yield rf"\b(?:null|false|true|nothing) {when}", f"it throws if {name} is null"


def _ruled_out_kinds(brief: Brief) -> Iterator[tuple[str, str]]:
    """A small model takes a type or a field for a method, or for another kind of type."""
    fact = f"its kind is {brief.kind}"
    if brief.kind in (Kind.FIELD, Kind.ENUM_CONSTANT):
        yield r"^(?:returns|gets|sets|constructs|creates) ", fact
    else:
        yield r"^(?:constructs|creates a new instance)\b", fact
        others = (kind for kind in ("class", "interface", "enum") if kind not in brief.kind)
        yield rf"^(?:an?|the) (?:abstract |base )?(?:{'|'.join(others)}) (?:that|which)\b", fact
    if brief.result_type in _PRIMITIVES:
        yield r"\bor null\b|\b(?:may|can) be null", f"its type is {brief.result_type}"
    if brief.result_type in (_PRIMITIVES - {"boolean"}):
        yield r"^whether ", f"its type is {brief.result_type}"


def _ruled_out_results(brief: Brief) -> Iterator[tuple[str, str]]:
    result = brief.result_type
    if result is None and not brief.is_constructor:
        # "Returns the connection to the pool" and "returns at once" give no result.
        gives = r"(?:^returns |\breturn(?:s|ing) (?:an?|the|it|them)\b)"
        yield gives + r"(?!.*\b(?:to|immediately|once|without|early|after)\b)", "it has no result"
        yield r"\breturn(?:s|ing) (?:true|false|null|whether)\b", "it has no result"
    if result in _PRIMITIVES:
        yield _GIVES_NULL, f"its result is {result}"
    if result in (_PRIMITIVES - {"boolean"}):
        yield r"^returns (?:true|false)\b", f"its result is {result}"
    for fact in brief.facts:
        match fact:
            case Guard(_, Returns(terms.NULL)) | kinds.Exit(Returns(terms.NULL)):
                yield r"\bnever (?:\w+ )?null\b", "it can return null"
            case kinds.Result(terms.New() | terms.This(), True):
                yield _GIVES_NULL, "it never returns null"
            case kinds.Stub(Returns(terms.Literal("true" | "false" as value))):
                opposite = "false" if value == "true" else "true"
                yield rf"^(?:always )?returns {opposite}\b", f"it always returns {value}"


def _ruled_out_effects(brief: Brief) -> Iterator[tuple[str, str]]:
    match [fact for fact in brief.facts if isinstance(fact, kinds.Stub)]:
        case [kinds.Stub(Throws())]:
            yield r"^(?!.*(?:throw|support|fail|reject|implement|prevent))", "it only throws"
        case [kinds.Stub(Returns(None), False)] if not brief.is_constructor:
            yield rf"^(?!.*{_SAYS_IDLE})", "its body is empty"
        case [] if brief.facts:
            yield r"^does nothing$", "it has a body"
