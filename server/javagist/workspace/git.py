"""Asks git which files a repository has, and what they hold."""

import os
import re
import subprocess
from collections.abc import Iterator, Sequence
from io import BytesIO
from pathlib import Path
from typing import IO

_SUBMODULE = re.compile(rb". 160000 ")
_UNREADABLE = re.compile(r"could not open directory '(.*)': (.*)")
_REPOSITORY_VARIABLES = ("GIT_DIR", "GIT_WORK_TREE", "GIT_INDEX_FILE", "GIT_COMMON_DIR")
"""A hook sets these for its own folder, and they would mislead git in any other."""


class GitError(Exception):
    """Git is not installed, or will not read the repository."""


def repository_root(folder: Path) -> Path | None:
    """`folder` has no links in it."""
    return next((one for one in (folder, *folder.parents) if os.path.exists(one / ".git")), None)


def is_ignored(folder: Path, root: Path) -> bool:
    """Whether the rules leave out the folder as a whole, whatever is tracked in it."""
    name = f"./{folder.relative_to(root).as_posix()}"
    try:
        return folder != root and not run_git(root, "check-ignore", "--no-index", name).returncode
    except GitError:
        return False


def kept_files(folder: Path, suffix: str) -> tuple[list[Path], list[str]]:
    """Those that are tracked or not ignored, in inner repositories too; and what was unreadable."""
    done = run_git(folder, "ls-files", "-z", "-t", "--stage", "-c", "-o", "--exclude-standard")
    unreadable = _UNREADABLE.findall(os.fsdecode(done.stderr))
    files: list[Path] = []
    errors = [f"{folder / name}: {reason}" for name, reason in unreadable]
    for entry in done.stdout.split(b"\0"):
        name = os.fsdecode(entry[2:] if entry.startswith(b"?") else entry.partition(b"\t")[2])
        if _SUBMODULE.match(entry) or name.endswith("/"):
            if folder / name != folder and os.path.exists(folder / name / ".git"):
                inner, more = kept_files(folder / name, suffix)
                files, errors = files + inner, errors + more
        elif name.endswith(suffix) and os.path.lexists(folder / name):
            files.append(folder / name)
    return files, errors


def read_blobs(folder: Path, names: Sequence[str]) -> Iterator[bytes | None]:
    """The content of each object; None for one that is missing, as a partial clone's may be."""
    request = "".join(f"{'' if chr(10) in name else name}\n" for name in names)
    answer = BytesIO(run_git(folder, "cat-file", "--batch", request=os.fsencode(request)).stdout)
    return (next_blob(answer) for _ in names)


def next_blob(answer: IO[bytes]) -> bytes | None:
    """Reads one object of what `git cat-file --batch` prints."""
    size = answer.readline().rpartition(b" ")[2].strip()
    if not size.isdigit():
        return None
    content = answer.read(int(size))
    answer.read(1)
    return content


def run_git(
    folder: Path, *arguments: str, request: bytes = b""
) -> subprocess.CompletedProcess[bytes]:
    """`request` is its input. Status 1, which is an answer of no, is not an error."""
    environment = {k: v for k, v in os.environ.items() if k not in _REPOSITORY_VARIABLES}
    environment |= {"LC_ALL": "C", "GIT_NO_LAZY_FETCH": "1", "GIT_OPTIONAL_LOCKS": "0"}
    # A repository's own configuration can name a program to run as its file monitor.
    command = ["git", "-c", "core.fsmonitor=", "-C", os.fspath(folder), *arguments]
    try:
        done = subprocess.run(command, input=request, capture_output=True, env=environment)
    except OSError as error:
        raise GitError(f"it does not run ({error.strerror})") from error
    if done.returncode not in (0, 1):
        raise GitError(os.fsdecode(done.stderr).partition("\n")[0].removeprefix("fatal: "))
    return done
