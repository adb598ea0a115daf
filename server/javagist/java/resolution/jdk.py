"""The methods of the JDK's types that a subtype can override.

`make jdk-methods` builds the table by reflection. Each row has a type's simple name, its full name,
its supertypes and its signatures. A parameter is a simple name, or a type variable's position.
"""

import gzip
from collections import defaultdict
from collections.abc import Sequence
from functools import cache
from pathlib import Path

from javagist.java.resolution.types import Type
from javagist.java.resolution.units import Unit

_TABLE = Path(__file__).with_name("jdk_methods.tsv.gz")


class Inherited:
    """The methods that some of the JDK's types declare or inherit.

    A library's type is known by its simple name alone, so one of its `users` must import it.
    """

    def __init__(self, supertypes: Sequence[Type], users: Sequence[Unit]) -> None:
        full_names, rows = _table()
        pending = [
            (full, one.arguments)
            for one in supertypes
            for full in full_names.get(one.name, ())
            if _is_imported(full, users)
        ]
        self._rows: list[tuple[str, tuple[Type | None, ...]]] = []
        while pending:
            owner, arguments = pending.pop()
            if owner in rows:
                pending += [(one, ()) for one in rows[owner][0].split()]
                self._rows.append((rows[owner][1], arguments))

    def signatures(self, name: str) -> list[list[Type | None]]:
        """The parameters of each method of that name. None is a type variable."""
        return [
            [_parameter(one, arguments) for one in parameters]
            for row, arguments in self._rows
            if name in row
            for declared, *parameters in (one.split(",") for one in row.split())
            if declared == name
        ]


def ancestors(name: str, users: Sequence[Unit]) -> list[str]:
    """The simple names of a type and its supertypes, if a full or imported name is the JDK's."""
    full_names, rows = _table()
    meant = [one for one in full_names.get(name, ()) if _is_imported(one, users)]
    found = [name] if name in rows else meant[:1]
    for one in found:
        found += rows[one][0].split() if one in rows else ()
    return [one.replace("$", ".").rpartition(".")[2] for one in found]


def _parameter(written: str, arguments: tuple[Type | None, ...]) -> Type | None:
    if not written.isdecimal():
        return Type(written.rstrip("[]"), dimensions=written.count("["))
    return arguments[int(written)] if int(written) < len(arguments) else None


def _is_imported(full_name: str, users: Sequence[Unit]) -> bool:
    outermost = full_name.partition("$")[0]
    package = outermost.rpartition(".")[0]
    return package == "java.lang" or any(
        package in unit.imports.get("*", ()) or outermost.encode() in unit.source.data
        for unit in users
    )


@cache
def _table() -> tuple[dict[str, list[str]], dict[str, tuple[str, str]]]:
    """The full names of each simple one, and each full name's supertypes and signatures."""
    full_names, rows = defaultdict(list), {}
    for line in gzip.decompress(_TABLE.read_bytes()).decode().splitlines():
        simple, full, supertypes, signatures = line.split("\t")
        full_names[simple].append(full)
        rows[full] = supertypes, signatures
    return full_names, rows
