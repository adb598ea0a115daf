"""Which files declare or extend which types, across the workspace and its unsaved buffers.

The index holds names alone, found by a quick scan of the text. A file is parsed when a call leads
into it, and again when it has changed, so an answer never rests on an old version.
"""

import threading
from collections import defaultdict
from collections.abc import Callable, Collection, Hashable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache, lru_cache, partial
from pathlib import Path

from javagist.errors import UserError
from javagist.ide.document import Snapshot
from javagist.java.resolution.implementations import FindHeirs, possible_supertypes
from javagist.java.resolution.units import FindType, TypeDeclaration, Unit, possible_types
from javagist.java.syntax import MAX_BYTES
from javagist.workspace.finding import java_files
from javagist.workspace.java_file import JavaFile
from javagist.workspace.project_types import nearest_type
from javagist.workspace.settings import settings_for

_PARSED_FILES = 64
_Name = tuple[str, str]
_EXTENDS = "extends"
"""Stands for the package in the name of a type that a file extends. No package has that name."""
_Stamp = tuple[int, int, int]
Buffers = Mapping[Path | str, Snapshot]
"""The open documents, by path or else by URI."""


@dataclass
class Reads:
    """What some look-ups rested on."""

    places: dict[_Name, set[Path | str]] = field(default_factory=dict)
    """Where each name was found."""
    versions: dict[Path | str, Hashable] = field(default_factory=dict)
    """Of each file that was read."""


class Index:
    """`scan` may run on one thread while others look types up."""

    def __init__(self) -> None:
        self._files: dict[Path, tuple[_Stamp, Collection[_Name]]] = {}
        self._places: defaultdict[_Name, set[Path]] = defaultdict(set)
        self._lock = threading.Lock()
        self.is_partial = False
        """True from the start of the first scan until one has finished."""
        self._parsed = lru_cache(_PARSED_FILES)(_read_unit)

    def scan(
        self, roots: Sequence[Path], goes_on: Callable[[int, int], bool] = lambda *_: True
    ) -> None:
        """Reads the files that are new or changed. `goes_on` hears how many of them are done."""
        self.is_partial |= not self._files
        files = java_files([root for root in roots if root.is_dir()], lambda _: None)
        for gone in self._files.keys() - set(files):
            self._record(gone, None, [])
        for done, path in enumerate(files):
            if not goes_on(done, len(files)):
                return
            try:
                stamp = _stamp(path)
                if path not in self._files or self._files[path][0] != stamp:
                    is_readable = path.is_file() and stamp[-1] <= MAX_BYTES
                    self._record(path, stamp, _names(path.read_bytes() if is_readable else b""))
            except OSError:
                self._record(path, None, [])
        self.is_partial = False

    def finder(self, buffers: Buffers, reads: Reads | None = None) -> FindType:
        """For one request. It notes in `reads` what its answers rest on."""
        reads = reads or Reads()
        unit_at = cache(partial(self._unit_at, buffers, reads))

        @cache
        def find(package: str, name: str, asker: Unit) -> TypeDeclaration | None:
            key = package, name
            places = reads.places.setdefault(key, self._holders(key, buffers))
            return nearest_type(map(unit_at, places), package, name, asker)

        return find

    def heirs(self, buffers: Buffers, reads: Reads) -> FindHeirs:
        """Likewise, for the files that may extend a type."""

        def find(name: str) -> Iterator[Unit | None]:
            key = _EXTENDS, name
            places = reads.places.setdefault(key, self._holders(key, buffers))
            return (self._unit_at(buffers, reads, place) for place in sorted(places, key=str))

        return find

    def would_repeat(self, reads: Reads, buffers: Buffers) -> bool:
        """Whether the same look-ups would now get the same answers."""
        try:
            return all(
                self._holders(name, buffers) == places for name, places in reads.places.items()
            ) and all(_version(place, buffers) == was for place, was in reads.versions.items())
        except OSError:
            return False

    def _holders(self, name: _Name, buffers: Buffers) -> set[Path | str]:
        if name[0] == _EXTENDS:
            places = {place for place, one in buffers.items() if name[1] in one.supertypes}
        else:
            places = {place for place, one in buffers.items() if name in one.types}
        with self._lock:
            return places.union(self._places.get(name, ()))

    def _unit_at(self, buffers: Buffers, reads: Reads, place: Path | str) -> Unit | None:
        try:
            version = reads.versions.setdefault(place, _version(place, buffers))
            return buffers[place].unit if place in buffers else self._parsed(Path(place), version)
        except (OSError, UserError):
            reads.versions[place] = None  # Mending the settings may make it readable.
            return None

    def _record(self, path: Path, stamp: _Stamp | None, names: Collection[_Name]) -> None:
        with self._lock:
            for name in self._files.pop(path, (None, []))[1]:
                self._places[name].discard(path)
                if not self._places[name]:
                    del self._places[name]
            if stamp:
                self._files[path] = stamp, names
            for name in names:
                self._places[name].add(path)


def version_of(data: bytes) -> Hashable:
    """Stands for a text without keeping it alive. Python hashes a `bytes` only once."""
    return len(data), hash(data)


def _version(place: Path | str, buffers: Buffers) -> Hashable:
    return version_of(buffers[place].data) if place in buffers else _stamp(Path(place))


def _names(data: bytes) -> set[_Name]:
    return possible_types(data) | {(_EXTENDS, name) for name in possible_supertypes(data)}


def _stamp(path: Path) -> _Stamp:
    """A tool can keep the time of modification, and on Windows `st_ctime` is that of creation."""
    status = path.stat()
    return status.st_mtime_ns, status.st_ctime_ns, status.st_size


def _read_unit(path: Path, _: Hashable) -> Unit:
    return JavaFile.read(path, settings_for(path.parent)).unit
