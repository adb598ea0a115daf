"""Reads a Java file, and writes it back with insertions and not a byte else changed."""

import os
import stat
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from javagist.atomic import write_atomically
from javagist.errors import UserError
from javagist.java.declarations import Declaration, Method, declarations
from javagist.java.resolution.units import Unit
from javagist.java.syntax import MAX_BYTES, TOO_LARGE, Source, parse
from javagist.java.tokens import is_misdecoded
from javagist.javadoc.headers import header_of
from javagist.javadoc.insertion import Insertion, checked_result
from javagist.stale.versions import paired
from javagist.workspace.settings import Settings, encoding_for


@dataclass(frozen=True)
class JavaFile:
    """Errors do not name the file; the caller does."""

    path: Path
    settings: Settings
    encoding: str
    original: bytes
    data: bytes
    """Its text in UTF-8."""
    earlier: Source | None = None
    """The version that it is compared with, if it is."""

    @classmethod
    def read(cls, path: Path, settings: Settings, earlier: bytes | None = None) -> "JavaFile":
        if path.exists() and not path.is_file():
            raise UserError("not a regular file")
        with path.open("rb") as file:
            is_small = os.fstat(file.fileno()).st_size <= MAX_BYTES
            original = file.read() if is_small else b""
        if not is_small:
            raise UserError(TOO_LARGE)
        encoding = encoding_for(path, settings)
        data = _recode(original, encoding, "utf-8")
        if is_misdecoded(data):
            raise UserError(
                f"cannot be read as Java in {encoding}; give its encoding with --encoding"
            )
        old = None if earlier is None else earlier_source(earlier, encoding)
        return cls(path, settings, encoding, original, data, old)

    @cached_property
    def source(self) -> Source:
        return parse(self.data)

    def is_changed(self, declaration: Declaration) -> bool:
        """Since the earlier version. Without one, every declaration counts."""
        if self.earlier is None:
            return True
        if isinstance(declaration, Method):
            return declaration.node.start_byte in self._changed
        return _heading(declaration) not in self._earlier_headings

    @cached_property
    def _earlier_headings(self) -> set[tuple[str, ...]]:
        if self.earlier is None:
            return set()
        header = header_of(Unit(self.earlier, ""))
        return set(map(_heading, [*declarations(self.earlier), *filter(None, [header])]))

    @cached_property
    def _changed(self) -> set[int]:
        pairs = paired(self.earlier, self.source)
        return {pair.new.node.start_byte for pair in pairs if pair.is_changed}

    @cached_property
    def unit(self) -> Unit:
        return Unit(self.source, self.path.absolute().as_uri())

    def encoded(self, data: bytes) -> bytes:
        """UTF-8 text in the file's own encoding."""
        return _recode(data, "utf-8", self.encoding)

    def with_insertions(self, insertions: Sequence[Insertion]) -> "Rewrite":
        if self.encoded(self.data) != self.original:
            raise UserError(
                f"{self.encoding} would not give its bytes back, so it is left alone; "
                "give --encoding a more exact name, such as utf-16-be"
            )
        content = self.encoded(checked_result(self.data, insertions))
        return Rewrite(self.path, self.original, content)


@dataclass(frozen=True)
class Rewrite:
    path: Path
    original: bytes
    content: bytes

    def write(self) -> None:
        self.check_writable()
        write_atomically(self.path, self.content, self.check_unchanged)

    def check_writable(self) -> None:
        """Replacing needs only a writable folder, which would bypass the file's own protection."""
        if not os.access(self.path, os.W_OK) or not self.path.stat().st_mode & stat.S_IWUSR:
            raise UserError("is read-only")

    def check_unchanged(self) -> None:
        if self.path.read_bytes() != self.original:
            raise UserError("changed while javagist was working on it, so it is left alone")


def earlier_source(content: bytes, encoding: str) -> Source:
    """A version from git, which may keep in UTF-8 what it checks out in another encoding."""
    with suppress(UserError):
        if not is_misdecoded(data := _recode(content, encoding, "utf-8")):
            return parse(data)
    return parse(content)


def _heading(declaration: Declaration) -> tuple[str, ...]:
    """Its owner, its comment and its words, short of a body."""
    node, body = declaration.node, declaration.body
    text = declaration.source.data[node.start_byte : body.start_byte if body else node.end_byte]
    return declaration.owner, *f"{declaration.doc or ''} {text.decode(errors='replace')}".split()


def _recode(data: bytes, old: str, new: str) -> bytes:
    try:
        return data.decode(old, "surrogateescape").encode(new, "surrogateescape")
    except (UnicodeError, LookupError) as error:
        raise UserError(f"{error}; check --encoding") from error
