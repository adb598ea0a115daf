"""Insertions that are saved for review, and later written exactly so: all of them or none."""

import hashlib
import json
from collections.abc import Iterable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import NamedTuple

from javagist.atomic import staged, write_atomically
from javagist.errors import UserError
from javagist.javadoc.insertion import Insertion
from javagist.workspace.java_file import JavaFile, Rewrite
from javagist.workspace.settings import Settings

_FORMAT = 1


class StalePlanError(UserError):
    """A file is no longer what the plan was made for."""


class Change(NamedTuple):
    path: str
    digest: str
    encoding: str
    insertions: list[Insertion]
    written: int
    """How many comments are new."""
    completed: int

    @classmethod
    def of(
        cls, file: JavaFile, insertions: list[Insertion], written: int, completed: int
    ) -> "Change":
        path, digest = str(file.path.resolve()), _digest(file.original)
        return cls(path, digest, file.encoding, insertions, written, completed)


def check_plan_path(path: Path) -> None:
    """A plan may replace only an earlier plan. `--plan src/*.java` must not cost a source file."""
    if path.name.lower().endswith(".java"):
        raise UserError(f"{path}: is a Java file's name; --plan takes the file to save the plan in")
    if path.is_file() and (data := path.read_bytes()) and not _is_plan(data):
        raise UserError(f"{path}: is not a plan, so it is kept; give --plan another file")


def _is_plan(data: bytes) -> bool:
    """Of any release."""
    try:
        plan = json.loads(data)
    except (ValueError, RecursionError):
        return False
    return isinstance(plan, dict) and plan.keys() == {"format", "changes"}


def save_plan(path: Path, changes: Iterable[Change]) -> None:
    plan = {"format": _FORMAT, "changes": [change._asdict() for change in changes]}
    path.write_text(json.dumps(plan), encoding="utf-8")


def load_plan(path: Path) -> list[Change]:
    try:
        plan = json.loads(path.read_bytes())
        if plan["format"] != _FORMAT:
            raise UserError(f"{path}: is a plan of another release; make it again")
        return [
            Change(
                str(one["path"]),
                str(one["digest"]),
                str(one["encoding"]),
                [Insertion(int(offset), str(text)) for offset, text in one["insertions"]],
                int(one.get("written", len(one["insertions"]))),
                int(one.get("completed", 0)),
            )
            for one in plan["changes"]
        ]
    except (ValueError, KeyError, TypeError, AttributeError) as error:
        raise UserError(f"{path}: is not a plan from `javagist write --plan`") from error


def apply_plan(changes: Sequence[Change]) -> None:
    """Every new file is on the disk before the first takes its place. A fault undoes the rest."""
    rewrites = list(map(_rewrite, changes))
    with ExitStack() as drafts, ExitStack() as undoing:
        steps = []
        for rewrite in rewrites:
            with _naming(rewrite.path):
                rewrite.check_writable()
                steps.append(drafts.enter_context(staged(rewrite.path, rewrite.content)))
        for rewrite, replace in zip(rewrites, steps, strict=True):
            undoing.callback(_undo, rewrite)
            with _naming(rewrite.path):
                rewrite.check_unchanged()
                replace()
        undoing.pop_all()


def _rewrite(change: Change) -> Rewrite:
    path = Path(change.path)
    with _naming(path):
        is_same = path.is_file() and _digest(path.read_bytes()) == change.digest
        file = is_same and JavaFile.read(path, Settings(encoding=change.encoding))
        if file and _digest(file.original) == change.digest:
            return file.with_insertions(change.insertions)
    raise StalePlanError(f"{path}: changed after the diff was made; nothing was written")


def _undo(rewrite: Rewrite) -> None:
    if rewrite.path.is_file() and rewrite.path.read_bytes() == rewrite.content:
        write_atomically(rewrite.path, rewrite.original)


@contextmanager
def _naming(path: Path) -> Iterator[None]:
    try:
        yield
    except (UserError, OSError) as error:
        reason = error.strerror if isinstance(error, OSError) else error
        raise UserError(f"{path}: {reason}; nothing was written") from error


def _digest(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()
