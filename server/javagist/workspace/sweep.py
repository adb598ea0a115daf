"""One pass over many files, on several cores. A file that fails is reported; the rest are done."""

import os
from collections.abc import Callable, Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager, suppress
from dataclasses import dataclass, field
from functools import cache, lru_cache, partial
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar
from uuid import UUID, uuid4

from tqdm import tqdm

from javagist.errors import UserError
from javagist.java.declarations import methods
from javagist.java.resolution.units import FindType
from javagist.javadoc.gaps import Place, Skip
from javagist.workspace.finding import java_files
from javagist.workspace.java_file import JavaFile
from javagist.workspace.processes import mapper, usable_cores
from javagist.workspace.project_types import ProjectTypes
from javagist.workspace.revisions import changed_files
from javagist.workspace.settings import Settings, settings_for
from javagist.workspace.source_sets import is_test_source

if TYPE_CHECKING:
    from javagist.outline.outliner import Outliner

_Result = TypeVar("_Result")
_PORTION_BYTES = 250_000
"""Enough methods to fill the network's batches, and little enough to share out evenly."""
_PORTIONS_A_PROCESS = 2
_MAX_PROCESSES = 8


@dataclass(frozen=True)
class _Request:
    """What the command line gave. A worker's copies of it are equal, and no other sweep's is."""

    folders: list[Path] = field(compare=False)
    overrides: dict[str, Any] = field(compare=False)
    identity: UUID = field(default_factory=uuid4)


class Portion:
    """Some of the files, as one process works on them. Each has the path that it was found by."""

    def __init__(
        self, paths: dict[Path, Path], request: _Request, earlier: dict[Path, bytes]
    ) -> None:
        self.failures: list[str] = []
        self.paths, self._request, self._earlier = paths, request, earlier

    def files(self) -> Iterator[JavaFile]:
        settings = cache(self._settings)
        for path in self.paths:
            file = None
            if chosen := settings(path.parent):
                with self.handling(path):
                    file = JavaFile.read(path, chosen, self._earlier.get(path))
            if file:
                yield file

    def judged(self) -> Iterator[tuple[JavaFile, list[Place]]]:
        """The declarations of each file that its policy looks at."""
        for file in self.files():
            found: list[Place] = []
            with self.handling(file.path):
                if self.is_test(file):
                    found = [Place(method, skip=Skip.TEST) for method in methods(file.source)]
                else:
                    found = list(file.settings.policy.judge(file.unit, self.finder(file)))
            yield file, [place for place in found if file.is_changed(place.declaration)]

    def is_test(self, file: JavaFile) -> bool:
        """Whether it is left out as a test source."""
        return not file.settings.include_tests and is_test_source(
            file.path, file.unit, self.paths[file.path]
        )

    def finder(self, file: JavaFile) -> FindType:
        return _project_types(self._request).finder(file.path, file.unit)

    def outliner(self, file: JavaFile) -> "Outliner":
        from javagist.outline.outliner import Outliner  # `check` starts sooner without it.

        types = _project_types(self._request)
        return Outliner(self.finder(file), types.heirs(file.path, file.unit))

    def _settings(self, folder: Path) -> Settings | None:
        try:
            return settings_for(folder).overridden(**self._request.overrides)
        except UserError as error:
            self.failures.append(f"{error}; the files that it applies to were not read")
            return None

    def handling(self, path: Path) -> AbstractContextManager[None]:
        return _handling(path, self.failures.append)


class Sweep:
    """`overrides` are the settings that the command line gives.

    With `since`, it covers what has changed since that git revision, which may be nothing.
    """

    def __init__(
        self,
        paths: Sequence[Path],
        report: Callable[[str], None],
        since: str | None = None,
        **overrides: Any,
    ):
        self._report, self._failures = report, set[str]()
        self._named, self._earlier = (
            set(paths),
            {} if since is None else changed_files(paths, since),
        )
        self._paths = java_files(paths, self._fail) if since is None else list(self._earlier)
        self._request = _Request([path for path in paths if os.path.isdir(path)], overrides)
        if not self._paths and since is None:
            raise UserError(f"found no Java file in {', '.join(map(str, paths))}")

    @property
    def failures(self) -> int:
        return len(self._failures)

    def run(self, job: Callable[[Portion], _Result], *, shares: bool = True) -> Iterator[_Result]:
        """Each portion's result, in order. With `shares`, the job and they must be picklable."""
        size = _PORTION_BYTES * (1 if shares else _MAX_PROCESSES)
        portions = [
            Portion(
                {path: self._found_by(path) for path in some},
                self._request,
                {path: self._earlier[path] for path in some if path in self._earlier},
            )
            for some in _split(self._paths, size)
        ]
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

    def _found_by(self, path: Path) -> Path:
        return next(one for one in (path, *path.parents) if one in self._named)

    def _fail(self, message: str) -> None:
        if message not in self._failures:
            self._failures.add(message)
            self._report(message)


@lru_cache(maxsize=1)
def _project_types(request: _Request) -> ProjectTypes:
    return ProjectTypes(request.folders, request.overrides.get("encoding"))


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
