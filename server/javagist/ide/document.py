"""An open file: its text, kept in step edit by edit, and its tree, reparsed incrementally."""

from pathlib import Path

from tree_sitter import Tree

from javagist.java.lines import Lines
from javagist.java.syntax import MAX_BYTES, Source, parse


class Document:
    """Parsing waits until the tree is needed. A `Source` that was handed out never changes."""

    def __init__(self, text: str, version: int, path: Path | None = None) -> None:
        self.version = version
        self.path = path
        self.data = _encode(text)
        self.lines = Lines(self.data)
        self._source: Source | None = None
        self._edited: Tree | None = None

    @property
    def is_too_large(self) -> bool:
        return len(self.data) > MAX_BYTES

    @property
    def source(self) -> Source:
        if self._source is None:
            self._source = parse(self.data, self._edited)
            if self._edited is not None and self._source.tree.root_node.has_error:
                # Error recovery depends on the old tree; answers must depend on the text alone.
                self._source = parse(self.data)
            self._edited = None
        return self._source

    def replace(self, start: int, end: int, text: str) -> None:
        """Replaces a range of bytes."""
        old_lines, inserted = self.lines, _encode(text)
        new_end = start + len(inserted)
        self.data = self.data[:start] + inserted + self.data[end:]
        self.lines = Lines(self.data)
        if self._source is not None:
            self._edited, self._source = self._source.tree.copy(), None
        if self._edited is not None:
            # Whether a CR ends a line by itself depends on the byte after it.
            start -= self.data.endswith(b"\r", 0, start)
            self._edited.edit(
                start_byte=start,
                old_end_byte=end,
                new_end_byte=new_end,
                start_point=old_lines.position(start, "utf-8"),
                old_end_point=old_lines.position(end, "utf-8"),
                new_end_point=self.lines.position(new_end, "utf-8"),
            )


def _encode(text: str) -> bytes:
    """An editor's buffer may hold half of a surrogate pair."""
    return text.encode(errors="surrogatepass")
