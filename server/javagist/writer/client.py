"""Asks an OpenAI-compatible server for replies, making do with what it supports."""

import asyncio
import re
from typing import Any

from javagist.writer.cache import ReplyCache
from javagist.writer.endpoint import Endpoint
from javagist.writer.prompt import Prompt
from javagist.writer.reply import Reply, read_reply, without_unfinished
from javagist.writer.transport import StatusError, WriterError, exchange, not_an_api

_TOKENS = 100
_TOKENS_A_KEY = 40
_REASONING_TOKENS = 4000
_MAX_UNREADABLE = 5
_NO_SUMMARY = ""
"""What the cache holds for a prompt that got no readable reply."""
_OUT_OF_CONTEXT = re.compile(r"context.(?:size|length|window)|too long|too many tokens", re.I)
_FORMAT = re.compile(r"response_format|schema|grammar|structured", re.IGNORECASE)


class Client:
    """For one event loop at a time."""

    def __init__(self, endpoint: Endpoint) -> None:
        self.endpoint = endpoint
        self.has_replied = False
        """Whether any reply has been readable."""
        self._cache = ReplyCache(endpoint.model)
        self._has_schemas = True
        self._is_reasoning = False
        self._unreadable = 0
        """How many methods in a row have had no readable reply."""
        self._unanswered: list[Prompt] = []
        """Those without a readable reply that are not cached yet, as the server may be at fault."""

    async def cached(self, prompt: Prompt) -> Reply | None:
        content = await asyncio.to_thread(self._cache.get, prompt)
        return read_reply(content, prompt) if content else None

    async def reply(self, prompt: Prompt) -> Reply | None:
        """None if the model wrote no summary. Raises a `WriterError` if that keeps happening."""
        kept = await asyncio.to_thread(self._cache.get, prompt)
        known = read_reply(kept, prompt) if kept else None
        if known or kept == _NO_SUMMARY:
            self.has_replied, self._unreadable = True, 0
            return known
        # Held to a schema, some models loop or say nothing, so the second try has none.
        for with_schema in (True, False):
            content = await self._content(prompt, with_schema=with_schema and self._has_schemas)
            if reply := read_reply(content, prompt):
                self.has_replied, self._unreadable = True, 0
                await asyncio.to_thread(self._cache.put, prompt, content)
                await self.keep_unanswered()
                return reply
        self._unreadable += 1
        if self._unreadable >= _MAX_UNREADABLE:
            self._unanswered.clear()
            raise self.nonsense()
        self._unanswered.append(prompt)
        return None

    async def keep_unanswered(self) -> None:
        """For when the model has proved sound, so that what it left is not asked for again."""
        while self._unanswered:
            await asyncio.to_thread(self._cache.put, self._unanswered.pop(), _NO_SUMMARY)

    def nonsense(self) -> WriterError:
        problem = f"writes no summaries; check that {self.endpoint.model} is a chat model"
        return WriterError(self.endpoint.url, problem)

    async def _content(self, prompt: Prompt, *, with_schema: bool) -> str:
        """Each way of asking for less is taken at most once."""
        url, with_examples, may_lack_schemas = self.endpoint.url, True, False
        while True:
            has_room = self._is_reasoning
            body = self._body(prompt, with_schema, with_examples)
            try:
                content, is_cut_in_thought = _choice(
                    url, await exchange(f"{url}/chat/completions", body)
                )
            except StatusError as error:
                if _OUT_OF_CONTEXT.search(error.said):
                    if not with_examples:
                        problem = f"is out of context ({error.said}); give the model 8,192 tokens"
                        raise WriterError(url, problem) from None
                    with_examples = False
                elif with_schema and (error.status in (400, 422) or _FORMAT.search(error.said)):
                    with_schema, may_lack_schemas = False, True
                else:
                    raise
                continue
            self._has_schemas &= not may_lack_schemas
            if has_room or not is_cut_in_thought:
                return content
            self._is_reasoning = True

    def _body(self, prompt: Prompt, with_schema: bool, with_examples: bool) -> dict[str, Any]:
        tokens = _TOKENS + _TOKENS_A_KEY * len(prompt.keys) + _REASONING_TOKENS * self._is_reasoning
        body: dict[str, Any] = {
            "model": self.endpoint.model,
            "messages": prompt.messages(with_examples=with_examples),
            "temperature": 0,
            "max_tokens": tokens,
            "stream": False,
        }
        if with_schema:
            schema = {"name": "javadoc", "strict": True, "schema": prompt.schema}
            body["response_format"] = {"type": "json_schema", "json_schema": schema}
        return body


async def model_names(url: str) -> list[str]:
    listed = await exchange(f"{url}/models")
    try:
        return [str(model["id"]) for model in listed["data"] or ()]
    except (KeyError, TypeError):
        raise not_an_api(url) from None


def _choice(url: str, answer: Any) -> tuple[str, bool]:
    """The finished text, and whether a reasoning model ran out of tokens before it had finished."""
    match answer:
        case {"choices": [{"message": dict(message)} as choice, *_]}:
            content = text if isinstance(text := message.get("content"), str) else ""
            thinks = message.get("reasoning") or message.get("reasoning_content")
            is_cut = choice.get("finish_reason") == "length"
            is_cut_in_thought = is_cut and bool(thinks or "think>" in content or not content)
            return without_unfinished(content) if is_cut else content, is_cut_in_thought
    raise not_an_api(url)
