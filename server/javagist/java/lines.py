"""The one mapping between byte offsets and (line, column) positions.

Java and LSP agree that only LF, CRLF and a lone CR end a line: not a form feed, nor U+2028.
"""

from bisect import bisect_right
from itertools import accumulate
from typing import Literal

Encoding = Literal["utf-8", "utf-16", "utf-32"]
_UNIT_BYTES = {"utf-8": 1, "utf-16": 2, "utf-32": 4}


class Lines:
    """Lines and columns count from 0; a column counts the code units of its encoding."""

    def __init__(self, data: bytes) -> None:
        self._data = data
        self._starts = [0, *accumulate(map(len, data.splitlines(keepends=True)))]
        if data and not data.endswith((b"\n", b"\r")):
            self._starts.pop()

    def line_of(self, offset: int) -> int:
        return bisect_right(self._starts, offset) - 1

    def start(self, line: int) -> int:
        """The end of the text, for a line past the last."""
        return self._starts[line] if line < len(self._starts) else len(self._data)

    def end(self, line: int) -> int:
        """Where the line's text stops and its line end begins."""
        end = self.start(line + 1)
        if line + 1 >= len(self._starts):
            return end
        return end - (2 if self._data.endswith(b"\r\n", 0, end) else 1)

    def position(self, offset: int, encoding: Encoding) -> tuple[int, int]:
        line = self.line_of(offset)
        start = self._starts[line]
        if encoding == "utf-8":
            return line, offset - start
        before = self._data[start:offset].decode(errors="surrogatepass")
        return line, len(before.encode(f"{encoding}-le", "surrogatepass")) // _UNIT_BYTES[encoding]

    def offset(self, line: int, column: int, encoding: Encoding) -> int:
        """A column past the line's end means its end; one inside a character, its start."""
        start = self.start(line)
        text = self._data[start : self.end(line)]
        if text.isascii():
            return start + min(column, len(text))
        codec = encoding if encoding == "utf-8" else f"{encoding}-le"
        for character in text.decode(errors="surrogatepass"):
            column -= len(character.encode(codec, "surrogatepass")) // _UNIT_BYTES[encoding]
            if column < 0:
                break
            start += len(character.encode(errors="surrogatepass"))
        return start
