"""Finds the files that declare a file's supertypes, without reading the whole project."""

import os
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from functools import cache, lru_cache
from pathlib import Path
from urllib.parse import unquote

from javagist.errors import UserError
from javagist.java.resolution.implementations import FindHeirs, possible_supertypes
from javagist.java.resolution.units import FindType, TypeDeclaration, Unit, possible_types
from javagist.java.syntax import MAX_BYTES
from javagist.workspace.finding import java_files
from javagist.workspace.git import repository_root
from javagist.workspace.java_file import JavaFile
from javagist.workspace.settings import settings_for
from javagist.workspace.source_sets import source_root

_PARSED_FILES = 256


class ProjectTypes:
    """Looks in the asker's source tree, its repository and `folders`, while no file changes.

    Only a type in a file of its own name can be seen from another package.
    """

    def __init__(self, folders: Sequence[Path] = (), encoding: str | None = None) -> None:
        self._folders, self._encoding = tuple(folder.resolve() for folder in folders), encoding
        self._parsed = lru_cache(_PARSED_FILES)(self._read)
        self._by_name, self._beside = cache(_files_by_name), cache(_files_by_type)
        self._by_supertype, self._usual = cache(_files_by_supertype), cache(_usual_file)
        self._repository = cache(repository_root)

    def finder(self, path: Path, unit: Unit) -> FindType:
        """For the questions that one file raises."""
        path = path.resolve()
        root, tops = source_root(path, unit.package), self._tops(path)

        @cache
        def unit_at(place: Path) -> Unit | None:
            return unit if place == path else self._parsed(place)

        @cache
        def find(package: str, name: str, asker: Unit) -> TypeDeclaration | None:
            places = {place for top in tops for place in self._by_name(top).get(name, ())}
            places.update(self._usual(root, package, name))
            if package == unit.package:
                places.update([path, *self._beside(path.parent).get(name, ())])
            return nearest_type(map(unit_at, places), package, name, asker)

        return find

    def heirs(self, path: Path, unit: Unit) -> FindHeirs:
        """For the files that may extend a type. The first question scans all of the project."""
        path = path.resolve()

        def find(name: str) -> Iterator[Unit | None]:
            tops = self._tops(path) or {path.parent}
            places = {place for top in tops for place in self._by_supertype(top).get(name, ())}
            return (unit if place == path else self._parsed(place) for place in sorted(places))

        return find

    def _tops(self, path: Path) -> set[Path]:
        repository = self._repository(path.parent)
        return {repository} if repository else set(self._folders)

    def _read(self, path: Path) -> Unit | None:
        with suppress(OSError, UserError):
            settings = settings_for(path.parent).overridden(encoding=self._encoding)
            return JavaFile.read(path, settings).unit
        return None


def nearest_type(
    units: Iterable[Unit | None], package: str, name: str, asker: Unit
) -> TypeDeclaration | None:
    """Where modules declare the same type, only the one in the asker's source tree is certain."""
    found = [unit for unit in units if unit and unit.package == package and name in unit.types]
    if len(found) > 1:
        found = [unit for unit in found if _source_tree(unit) == _source_tree(asker)]
    return found[0].types[name] if len(found) == 1 else None


def _source_tree(unit: Unit) -> list[str]:
    folders = unquote(unit.location).split("/")[:-1]
    return folders[: len(folders) - len(unit.package.split(".")) * bool(unit.package)]


def _usual_file(root: Path, package: str, name: str) -> list[Path]:
    usual = root.joinpath(*package.split("."), f"{name}.java")
    return [usual] if os.path.isfile(usual) else []


def _files_by_name(top: Path) -> dict[str, list[Path]]:
    return _grouped(java_files([top], lambda _: None), lambda file: [file.stem])


def _files_by_type(folder: Path) -> dict[str, list[Path]]:
    def names(file: Path) -> list[str]:
        return [name for _, name in possible_types(_content(file))]

    return _grouped(folder.glob("*.java"), names)


def _files_by_supertype(top: Path) -> dict[str, list[Path]]:
    files = java_files([top], lambda _: None)
    return _grouped(files, lambda file: list(possible_supertypes(_content(file))))


def _content(file: Path) -> bytes:
    with suppress(OSError):
        if file.is_file() and file.stat().st_size <= MAX_BYTES:
            return file.read_bytes()
    return b""


def _grouped(files: Iterable[Path], names: Callable[[Path], list[str]]) -> dict[str, list[Path]]:
    groups = defaultdict(list)
    for file in files:
        for name in names(file):
            groups[name].append(file)
    return groups
