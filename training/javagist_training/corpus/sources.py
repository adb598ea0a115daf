"""Reads the Java files of a git clone, a source folder or a source jar."""

import re
import zipfile
from collections.abc import Callable, Iterator

from javagist.errors import UserError
from javagist.workspace.git import GitError, read_blobs, run_git
from javagist_training.corpus.manifest import Project

_LEFT_OUT = re.compile(
    r"(?i:(^|/)(tests?|testing|testdata|testsuite|it|generated[\w-]*|gen|[\w.]+[-_.]tests?)/)"
    r"|(^|/)[a-z]+Test/|(^|/)(testFixtures/|Test[A-Z]\w*\.java$)|(Tests?|TestCase|[a-z]IT)\.java$"
)


def is_main_source(path: str) -> bool:
    """Whether it is a Java file, and by its path neither a test nor generated."""
    return path.endswith(".java") and not _LEFT_OUT.search(path)


def java_paths(project: Project) -> list[str]:
    """Of all its Java files, tests included."""
    paths = []

    def note(path: str) -> bool:
        paths.append(path)
        return False

    list(java_files(project, note))
    return [path for path in paths if path.endswith(".java")]


def java_files(
    project: Project, is_wanted: Callable[[str], bool] = is_main_source
) -> Iterator[tuple[str, bytes]]:
    """The path and content of each wanted file, in path order."""
    location = project.location
    if not location.exists():
        raise UserError(f"{project.name}: nothing is at {location}")
    if project.commit:
        yield from _from_git(project, is_wanted)
    elif location.is_dir():
        for path in sorted(location.rglob("*.java")):
            if path.is_file() and is_wanted(name := path.relative_to(location).as_posix()):
                yield name, path.read_bytes()
    elif zipfile.is_zipfile(location):
        with zipfile.ZipFile(location) as jar:
            for name in sorted(filter(is_wanted, jar.namelist())):
                yield name, jar.read(name)
    else:
        raise UserError(f"{project.name}: {location} is neither a folder nor a jar")


def _from_git(project: Project, is_wanted: Callable[[str], bool]) -> Iterator[tuple[str, bytes]]:
    """A partial clone leaves out large files."""
    clone = project.location
    try:
        listing = run_git(clone, "ls-tree", "-r", "-z", "--end-of-options", project.commit).stdout
        entries = (one.split("\t", 1) for one in listing.decode(errors="replace").split("\0")[:-1])
        blobs = {path: info.split()[2] for info, path in entries if is_wanted(path)}
        contents = zip(blobs, read_blobs(clone, list(blobs.values())), strict=True)
    except GitError as error:
        raise UserError(f"{clone}: git says: {error}") from error
    return ((path, content) for path, content in contents if content is not None)
