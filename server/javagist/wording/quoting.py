"""Text that someone else wrote, as a phrase."""

import re

from javagist.wording.english import is_english
from javagist.wording.phrases import GLUE, Code, Phrase, Verbatim

_PIECE = re.compile(
    r"(?P<space>\s*)(?:`(?P<marked>[^`]*[^`\s][^`]*)`"
    r"|(?<![\w'/.-])(?P<name>null|true|false|[a-z]+[A-Z][a-z]\w*|[^\W_]+_\w+|https?://[^\s`]*\w/?)"
    r"(?=[,;:.?!)]*(?:\s|$)|['-]\w)|(?P<word>\(|[^\s`]+)|`)"
)


def quoted(text: str) -> Phrase:
    """What stands between backticks is code, and so is what can only be code."""
    pieces: list[str] = []
    is_spaced = True
    for found in _PIECE.finditer(text):
        is_spaced |= bool(found["space"])
        span = found["marked"] or found["name"]
        if span or found["word"]:
            piece = Code(" ".join(span.split())) if span else Verbatim(found["word"])
            if span and not is_spaced and isinstance(pieces[-1], Code):  # Fences must not touch.
                pieces[-1] = Code(pieces[-1] + piece)
                continue
            pieces += [piece] if is_spaced else [GLUE, piece]
            is_spaced = False
    return tuple(pieces)


def in_mid_sentence(text: str) -> str:
    """Without the capital that it had only for coming first."""
    first = re.match(r"[A-Z][a-z]*(?![\w.]\w|\w)", text)
    is_ordinary = first and (first[0] in ("A", "An") or is_english(first[0].lower()))
    return text[0].lower() + text[1:] if is_ordinary else text
