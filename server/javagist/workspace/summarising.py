"""The model, in each process of a sweep."""

from collections.abc import Callable, Iterable, Iterator
from itertools import islice
from pathlib import Path
from typing import TypeVar

from javagist.java.declarations import Declaration
from javagist.java.resolution.units import FindType
from javagist.model.device import keep_freed_memory, use_one_thread
from javagist.summary.brief import Brief
from javagist.summary.summariser import Summariser
from javagist.summary.summary import Summary
from javagist.workspace.java_file import JavaFile
from javagist.workspace.processes import is_worker
from javagist.writer.endpoint import Endpoint

_Wanted = TypeVar("_Wanted", bound=Declaration)
_loaded: dict[Path | None, Summariser] = {}
"""A forked worker finds its parent's here; any other loads its own."""


class SweepModel:
    """Loads the model at once, so that a fault in it shows before any file is read."""

    def __init__(
        self,
        folder: Path | None,
        device: str,
        warn: Callable[[str], None],
        writer: Endpoint | None = None,
    ) -> None:
        keep_freed_memory()
        self._writer = None
        if writer:
            from javagist.workspace.sweep_writer import SweepWriter

            self._writer = SweepWriter(writer)
        self._folder = folder
        _loaded[folder] = Summariser(folder, device, warn)

    @property
    def is_shareable(self) -> bool:
        """A GPU is for one process, and so is a writer, whose requests are limited as a whole."""
        return _loaded[self._folder].device.type == "cpu" and not self._writer

    def summarised(
        self,
        wanted: Iterable[tuple[JavaFile, list[_Wanted]]],
        finder: Callable[[JavaFile], FindType],
    ) -> Iterator[tuple[JavaFile, list[_Wanted], list[Summary]]]:
        """Adds the summaries, in order. Small files share the network's batches."""
        if is_worker():
            use_one_thread()
        if self._folder not in _loaded:
            _loaded[self._folder] = Summariser(self._folder, "cpu")
        files = [(file, methods) for file, methods in wanted if methods]
        briefs = [Brief.of(method) for _, methods in files for method in methods]
        found = _loaded[self._folder].summarise(briefs)
        summaries = iter(self._writer.reworded(files, found, finder) if self._writer else found)
        for file, methods in files:
            yield file, methods, list(islice(summaries, len(methods)))
