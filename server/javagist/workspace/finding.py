"""Finds the Java files that some paths stand for, honouring `.gitignore` inside folders."""

import os
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path

from pathspec import GitIgnoreSpec

_Rules = list[tuple[Path, GitIgnoreSpec]]


def java_files(paths: Sequence[Path], on_error: Callable[[str], None]) -> list[Path]:
    """Each file once, in a stable order. A path that is named is taken even if it is ignored."""
    found: dict[str, Path] = {}
    for path in paths:
        for file in _walk(path, on_error) if os.path.isdir(path) else [path]:
            found.setdefault(os.path.realpath(file), file)
    return list(found.values())


def _walk(top: Path, on_error: Callable[[str], None]) -> Iterator[Path]:
    real = top.resolve()
    pending = [(top, real, _inherited_rules(real))]
    while pending:
        folder, real, rules = pending.pop()
        try:
            with os.scandir(folder) as listing:
                entries = sorted(listing, key=lambda entry: entry.name)
            if any(entry.name == ".gitignore" for entry in entries):
                rules = rules + _rules(real, real / ".gitignore")
        except OSError as error:
            on_error(f"{folder}: {error.strerror}")
            continue
        inner = []
        for entry in entries:
            if entry.is_dir(follow_symlinks=False):
                if entry.name != ".git" and not _is_ignored(real / entry.name, "/", rules):
                    inner.append((folder / entry.name, real / entry.name, rules))
            elif _is_source(entry.name) and not _is_ignored(real / entry.name, "", rules):
                yield folder / entry.name
        pending += reversed(inner)


def _is_source(name: str) -> bool:
    """An editor's lock file or a Mac's resource fork can also end in .java."""
    return name.endswith(".java") and not name.startswith(".")


def _inherited_rules(folder: Path) -> _Rules:
    """Those of the folders above, up to the repository's root; none outside a repository."""
    root = next((one for one in (folder, *folder.parents) if (one / ".git").exists()), None)
    if root is None:
        return []
    rules = _rules(root, root / ".git" / "info" / "exclude")
    for parent in reversed(folder.parents):
        if parent.is_relative_to(root):
            rules += _rules(parent, parent / ".gitignore")
    # Whoever names an ignored folder means it.
    ancestors = [one for one in (folder, *folder.parents) if root in one.parents]
    return [] if any(_is_ignored(one, "/", rules) for one in ancestors) else rules


def _rules(base: Path, file: Path) -> _Rules:
    if not file.is_file():
        return []
    lines = file.read_text(encoding="utf-8-sig", errors="surrogateescape").splitlines()
    return [(base, GitIgnoreSpec.from_lines(line for line in lines if _is_pattern(line)))]


def _is_pattern(line: str) -> bool:
    """Git passes over a line that ends in a lone backslash or is a lone `!`."""
    return line.strip() != "!" and not line.rstrip().replace("\\\\", "").endswith("\\")


def _is_ignored(path: Path, suffix: str, rules: _Rules) -> bool:
    text = path.as_posix()
    for base, spec in reversed(rules):
        prefix = base.as_posix().rstrip("/") + "/"
        if text.startswith(prefix):
            verdict = spec.check_file(text[len(prefix) :] + suffix).include
            if verdict is not None:
                return verdict
    return False
