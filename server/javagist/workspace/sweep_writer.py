"""The writer in a sweep."""

import asyncio
from collections.abc import Callable, Sequence

from tqdm import tqdm

from javagist.java.declarations import Declaration
from javagist.java.resolution.units import FindType
from javagist.summary.summary import Summary
from javagist.workspace.java_file import JavaFile
from javagist.writer.batch import replies
from javagist.writer.client import Client
from javagist.writer.endpoint import Endpoint
from javagist.writer.prompt import Prompt
from javagist.writer.reply import Reply
from javagist.writer.rewording import is_final, reworded


class SweepWriter:
    def __init__(self, endpoint: Endpoint) -> None:
        self._client = Client(endpoint)

    def reworded(
        self,
        files: Sequence[tuple[JavaFile, Sequence[Declaration]]],
        summaries: Sequence[Summary],
        finder: Callable[[JavaFile], FindType],
    ) -> list[Summary]:
        """`summaries` are those of the files' declarations, in order."""
        known, prompts = iter(summaries), {}
        for file, found in files:
            find = finder(file)
            for one, summary in zip(found, known, strict=False):
                if not is_final(summary):
                    prompts[id(summary)] = Prompt.of(file.unit, one, find, summary.brief)
        answers = dict(zip(prompts, self.replies(list(prompts.values())), strict=True))
        return [
            reworded(one, prompts[id(one)], answers[id(one)]) if id(one) in prompts else one
            for one in summaries
        ]

    def replies(self, prompts: Sequence[Prompt]) -> list[Reply | None]:
        with tqdm(desc="writer", unit="declaration", delay=1, leave=False, disable=None) as bar:

            def advance(_: int, total: int) -> None:
                bar.total = total
                bar.update()

            return asyncio.run(replies(self._client, prompts, advance))
