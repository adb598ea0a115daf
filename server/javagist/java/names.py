"""Splits identifiers into words, and the names of types from their arguments."""

import re
from functools import lru_cache

# Matched against a name's shape, so that it holds for every alphabet: A upper case, a lower case
# or caseless, s the letter s, 0 a digit. "URLs" stays whole and "URLSet" does not.
_WORD = re.compile(r"A{2,}s(?![as])|A+(?![as])|A?[as]+|0+")


@lru_cache(maxsize=1 << 16)
def split_name(name: str) -> tuple[str, ...]:
    """`parseHTTPHeaders2` gives parse, HTTP, Headers and 2."""
    shape = "".join(map(_shape, name))
    return tuple(name[match.start() : match.end()] for match in _WORD.finditer(shape))


def raw_type(written: str) -> str:
    """`java.util.List<String>` gives `java.util.List`."""
    return written.partition("<")[0].strip()


def simple_type(written: str) -> str:
    """`java.util.List<String>` gives `List`."""
    return raw_type(written).rpartition(".")[2].strip()


def _shape(character: str) -> str:
    if character.isalpha():
        return "A" if character.isupper() else "s" if character == "s" else "a"
    return "0" if character.isdigit() else " "
