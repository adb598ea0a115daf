"""Earlier versions of files, from git."""

import os
from collections import defaultdict
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from javagist.errors import UserError
from javagist.java.syntax import MAX_BYTES
from javagist.workspace.git import GitError, read_blobs, repository_root, run_git


def changed_files(paths: Sequence[Path], revision: str) -> dict[Path, bytes]:
    """The Java files among `paths` that differ from the revision, and what each held then.

    Uncommitted and untracked files count. A new file held nothing.
    """
    by_root = defaultdict(list)
    for path in paths:
        if not path.exists():
            raise UserError(f"{path}: No such file or directory")
        if (root := repository_root(path.resolve())) is None:
            raise UserError(f"{path}: is in no git repository, which --since needs")
        by_root[root].append(path)
    found: dict[Path, tuple[Path, bytes]] = {}
    for root, named in by_root.items():
        try:
            blobs = _changes(root, _starting_point(root, revision))
            shown = {
                real: path / real.relative_to(top)
                for path, top in reversed([(one, one.resolve()) for one in named])
                for real in ([top] if top in blobs else blobs if top.is_dir() else ())
                if real.is_relative_to(top)
            }
            contents = _contents(root, [blobs[real] for real in shown])
        except GitError as error:
            raise UserError(f"{root}: git cannot say what has changed: {error}") from error
        found.update(zip(shown, zip(shown.values(), contents, strict=True), strict=True))
    return dict(sorted(found.values(), key=lambda one: (one[0].parts[:-1], one[0].name)))


def last_committed(path: Path) -> bytes:
    """What the file holds in the last commit. Nothing, if it is not there or git cannot say."""
    real = path.resolve()
    with suppress(GitError):
        if root := repository_root(real.parent):
            return _contents(root, [f"HEAD:{real.relative_to(root).as_posix()}"])[0]
    return b""


def _starting_point(root: Path, revision: str) -> str:
    """Where this branch left the revision's, so that what others did there since is left out."""
    arguments = ("rev-parse", "--verify", "--quiet", "--end-of-options", f"{revision}^{{commit}}")
    if commit := run_git(root, *arguments).stdout.decode().strip():
        with suppress(GitError):
            return run_git(root, "merge-base", commit, "HEAD").stdout.decode().strip() or commit
        return commit
    if revision == "HEAD":  # Before the first commit, everything is new.
        return run_git(root, "hash-object", "-t", "tree", "--stdin").stdout.decode().strip()
    raise UserError(f"{root}: git knows no revision {revision}; a shallow clone may lack it")


def _changes(root: Path, commit: str) -> dict[Path, str]:
    """Each changed or renamed file with its former blob, or with none if it is new."""
    options = ("--raw", "-z", "--no-abbrev", "--find-renames", "--diff-filter=d")
    listed = run_git(root, *_without_filters(root), "diff", *options, commit, "--", "*.java")
    untracked = run_git(root, "ls-files", "-z", "-o", "--exclude-standard", "--", "*.java")
    blobs = dict.fromkeys(os.fsdecode(untracked.stdout).split("\0")[:-1], "")
    fields = iter(os.fsdecode(listed.stdout).split("\0")[:-1])
    for entry in fields:
        _, _, blob, _, status = entry.split()
        *_, name = [next(fields) for _ in range(1 + (status[0] in "RC"))]
        blobs[name] = blob if blob.strip("0") else ""
    return {root / name: blob for name, blob in blobs.items() if Path(name).name[0] != "."}


def _without_filters(root: Path) -> list[str]:
    """To compare a file, git would run the filter that the repository's configuration names."""
    keys = run_git(root, "config", "-z", "--name-only", "--get-regexp", r"^filter\.").stdout
    return [word for key in os.fsdecode(keys).split("\0")[:-1] for word in ("-c", f"{key}=")]


def _contents(root: Path, objects: Sequence[str]) -> list[bytes]:
    """Nothing for one that is missing or too large."""
    return [one if one and len(one) <= MAX_BYTES else b"" for one in read_blobs(root, objects)]
