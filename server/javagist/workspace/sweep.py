"""One pass over many files. A file that fails is reported, and the others are still done."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from functools import cache
from itertools import islice
from pathlib import Path
from typing import TYPE_CHECKING, Any

from tqdm import tqdm

from javagist.errors import UserError
from javagist.java.declarations import Method
from javagist.workspace.finding import java_files
from javagist.workspace.java_file import JavaFile
from javagist.workspace.settings import settings_for

if TYPE_CHECKING:
    from javagist.summary.summariser import Summariser
    from javagist.summary.summary import Summary

_METHODS_AT_ONCE = 512


class Sweep:
    """`overrides` are the settings that the command line gives."""

    def __init__(self, paths: Sequence[Path], report: Callable[[str], None], **overrides: Any):
        self.failures = 0
        self._report = report
        self._overrides = overrides
        self._paths = java_files(paths, self._fail)

    def files(self) -> Iterator[JavaFile]:
        settings = cache(lambda folder: settings_for(folder).overridden(**self._overrides))
        for path in tqdm(self._paths, unit="file", delay=1, leave=False, disable=None):
            chosen, file = settings(path.parent), None
            with self.handling(path):
                file = JavaFile.read(path, chosen)
            if file:
                yield file

    @contextmanager
    def handling(self, path: Path) -> Iterator[None]:
        try:
            yield
        except UserError as error:
            self._fail(f"{path}: {error}")
        except BrokenPipeError:
            raise
        except OSError as error:
            self._fail(f"{path}: {error.strerror}")

    def _fail(self, message: str) -> None:
        self.failures += 1
        self._report(message)


def summarised(
    wanted: Iterable[tuple[JavaFile, list[Method]]], summariser: "Summariser"
) -> Iterator[tuple[JavaFile, list[Method], list["Summary"]]]:
    """Adds the summaries, in order. Small files share the network's batches."""
    from javagist.summary.brief import Brief

    for group in _groups(wanted):
        briefs = [Brief.of(method) for _, methods in group for method in methods]
        summaries = iter(summariser.summarise(briefs))
        for file, methods in group:
            yield file, methods, list(islice(summaries, len(methods)))


def _groups(
    wanted: Iterable[tuple[JavaFile, list[Method]]],
) -> Iterator[list[tuple[JavaFile, list[Method]]]]:
    group, count = [], 0
    for file, methods in wanted:
        if methods:
            group.append((file, methods))
            count += len(methods)
        if count >= _METHODS_AT_ONCE:
            yield group
            group, count = [], 0
    yield group
