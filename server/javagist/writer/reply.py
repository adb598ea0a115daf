"""Finds the summary and the tags' descriptions in what a model wrote, as JSON or as text."""

import json
import re
from collections.abc import Iterator

from javagist.java.prose import spelled_out
from javagist.writer.prompt import SUMMARY, Prompt

Reply = dict[str, str]
"""By the prompt's keys. It always has a summary. Each text is one line, without a full stop."""

_MAX_CHARACTERS = 8000
_REASONING_END = re.compile(r"</(?:think|thinking|reasoning)>|\[/THINK\]|<\|message\|>", re.I)
_REASONING_START = re.compile(r"<(?:think|thinking|reasoning)>|\[THINK\]", re.IGNORECASE)
_PAIR = re.compile(r'"([^"\n]{1,200})"\s*:\s*("(?:[^"\\]|\\.)*+")')
_MARGIN = re.compile(r"^[ \t]*(?:```.*|/\*\*|///|\*+/|\*(?!\*)|- |#+ )?|\*/[ \t]*$", re.MULTILINE)
_PARAGRAPH_END = re.compile(r"\n\s*\n|\n(?=\s*@)|(?<=[:!.])[ \t]*\n")
_TAG = re.compile(r"(@returns?|@(?:param|throws)\s+[^\s:]+)[\s:-]+(.*)", re.DOTALL)
_LABEL = re.compile(r"""^\W*summary\W+|^["*]+|["*]+$""", re.IGNORECASE)
_INLINE_CODE = re.compile(r"\{@(?:code|link|linkplain|literal)\s+#?([^{}]*)\}|<code>([^<]*)</code>")
_SUBJECT = re.compile(
    r"^(?:this|the) (?:`?\w+`? )?(?:method|function|constructor) (?:`\w+` )?", re.I
)
_OTHER_SUBJECT = re.compile(
    r"^(?:(?:this|the) (?:`\w+` )?(?:class|interface|enum|record|annotation|field|constant) "
    r"(?:`\w+` )?|(?:an? )?`\w+` )(?:is (?=an? |the )|(?=[a-z]+s (?:an?|the|all|whether) ))",
    re.I,
)
_NO_CHATTER = re.compile(r"(?!(?:this|here|sure|okay|certainly|sorry|as an?|i)\b)\w\S* \S", re.I)
_SENTENCE_END = re.compile(r"`[^`]*`|([.!?](?:\s|$))")
_VERB_FIRST = re.compile(
    r"(?!(?:this|its|as|thanks|yes)\b)(?:(?:\w+ly|always|never|only) )?[a-z-]+s,? \S", re.IGNORECASE
)
_TYPOGRAPHY = str.maketrans(
    dict.fromkeys("\u2018\u2019", "'")
    | dict.fromkeys("\u201c\u201d", '"')
    | dict.fromkeys("\u2010\u2011\u2013\u2212", "-")
    | {"\u2014": ", "}
)


def read_reply(content: str, prompt: Prompt) -> Reply | None:
    """None if no sentence opens as a summary should. Keys that were not asked for are lost."""
    answer = _answer(content)
    found: Reply = {}
    for key, written in list(_json_pairs(answer)) or _text_pairs(answer):
        text = _first_sentence(written)
        if key == SUMMARY:
            wants_verb = prompt.guide.wants_verb
            text = (_SUBJECT if wants_verb else _OTHER_SUBJECT).sub("", text)
            opens_well = (_VERB_FIRST if wants_verb else _NO_CHATTER).match(text)
            text = text[0].upper() + text[1:] if opens_well else ""
        if key in prompt.keys and text:
            found.setdefault(key, text)
    return found if SUMMARY in found else None


def without_unfinished(content: str) -> str:
    """For a reply that ran out of tokens. In JSON, a string that lacks its end is never read."""
    answer = _answer(content)
    return content if any(_json_pairs(answer)) else "\n\n".join(_paragraphs(answer)[:-1])


def _answer(content: str) -> str:
    return _REASONING_START.split(_REASONING_END.split(content)[-1])[0][:_MAX_CHARACTERS]


def _paragraphs(answer: str) -> list[str]:
    return [paragraph.strip() for paragraph in _PARAGRAPH_END.split(_MARGIN.sub("", answer))]


def _json_pairs(answer: str) -> Iterator[tuple[str, str]]:
    """Pair by pair, since the object may be cut short or have words around it."""
    for key, value in _PAIR.findall(answer):
        try:
            yield json.loads(f'"{key}"'), json.loads(value, strict=False)
        except ValueError:
            continue


def _text_pairs(answer: str) -> Iterator[tuple[str, str]]:
    for paragraph in _paragraphs(answer):
        if tag := _TAG.fullmatch(paragraph):
            yield " ".join(tag[1].replace("@returns", "@return").split()), tag[2]
        # Without its full stop, it is a preamble, or was cut short.
        elif "." in paragraph and not paragraph.endswith(":"):
            yield SUMMARY, _LABEL.sub("", paragraph)


def _first_sentence(written: str) -> str:
    text = _INLINE_CODE.sub(lambda match: f"`{match[1] or match[2] or ''}`", written)
    text = spelled_out(" ".join(text.translate(_TYPOGRAPHY).split()).replace(" ,", ","))
    ends = (match.start() for match in _SENTENCE_END.finditer(text) if match[1])
    return text[: next(ends, None)].strip()
