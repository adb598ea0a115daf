"""One pass over many files, on several cores. A file that fails is reported; the rest are done."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager, suppress
from functools import cache, partial
from pathlib import Path
from typing import Any, TypeVar

from tqdm import tqdm

from javagist.errors import UserError
from javagist.workspace.finding import java_files
from javagist.workspace.java_file import JavaFile
from javagist.workspace.processes import mapper, usable_cores
from javagist.workspace.settings import settings_for

_Result = TypeVar("_Result")
_PORTION_BYTES = 250_000
"""Enough methods to fill the network's batches, and little enough to share out evenly."""
_PORTIONS_A_PROCESS = 2
_MAX_PROCESSES = 8


class Portion:
    """Some of the files, as one process works on them."""

    def __init__(self, paths: Sequence[Path], overrides: dict[str, Any]) -> None:
        self.failures: list[str] = []
        self.paths, self._overrides = paths, overrides

    def files(self) -> Iterator[JavaFile]:
        settings = cache(lambda folder: settings_for(folder).overridden(**self._overrides))
        for path in self.paths:
            chosen, file = settings(path.parent), None
            with self.handling(path):
                file = JavaFile.read(path, chosen)
            if file:
                yield file

    def handling(self, path: Path) -> AbstractContextManager[None]:
        return _handling(path, self.failures.append)


class Sweep:
    """`overrides` are the settings that the command line gives."""

    def __init__(self, paths: Sequence[Path], report: Callable[[str], None], **overrides: Any):
        self.failures = 0
        self._report = report
        self._paths, self._overrides = java_files(paths, self._fail), overrides

    def run(self, job: Callable[[Portion], _Result], *, shares: bool = True) -> Iterator[_Result]:
        """Each portion's result, in order. With `shares`, the job and they must be picklable."""
        size = _PORTION_BYTES * (1 if shares else _MAX_PROCESSES)
        portions = [Portion(some, self._overrides) for some in _split(self._paths, size)]
        processes = min(usable_cores(), _MAX_PROCESSES, len(portions) // _PORTIONS_A_PROCESS)
        with mapper(processes if shares else 1) as mapped:
            done = zip(portions, mapped(partial(_work, job), portions), strict=True)
            with tqdm(
                total=len(self._paths), unit="file", delay=1, leave=False, disable=None
            ) as bar:
                for portion, (result, failures) in done:
                    for message in failures:
                        self._fail(message)
                    yield result
                    bar.update(len(portion.paths))

    def handling(self, path: Path) -> AbstractContextManager[None]:
        return _handling(path, self._fail)

    def _fail(self, message: str) -> None:
        self.failures += 1
        self._report(message)


@contextmanager
def _handling(path: Path, fail: Callable[[str], None]) -> Iterator[None]:
    try:
        yield
    except UserError as error:
        fail(f"{path}: {error}")
    except BrokenPipeError:
        raise
    except OSError as error:
        fail(f"{path}: {error.strerror}")


def _split(paths: Sequence[Path], limit: int) -> list[list[Path]]:
    portions: list[list[Path]] = []
    size = limit
    for path in paths:
        if size >= limit:
            portions.append([])
            size = 0
        portions[-1].append(path)
        with suppress(OSError):  # Reading it will report that.
            size += path.stat().st_size
    return portions


def _work(job: Callable[[Portion], _Result], portion: Portion) -> tuple[_Result, list[str]]:
    return job(portion), portion.failures
