"""All that is sent about one declaration. It depends on the code alone, so it can key a cache."""

import json
import re
import textwrap
from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

from javagist.java.declarations import Declaration, Field, Method, TypeDefinition
from javagist.java.resolution.units import FindType, Unit
from javagist.javadoc.tags import tags
from javagist.summary.brief import Brief
from javagist.summary.candidates import Candidate, Gist
from javagist.summary.notes import notes
from javagist.summary.summary import Summary, Verdict
from javagist.wording.phrases import render
from javagist.writer import context
from javagist.writer.guide import METHODS, OTHERS, Guide

SUMMARY = "summary"
# In characters, of which a token of code has three or more. With the guide and the reply, the
# longest prompt fits a context of 4,096 tokens.
_BUDGET = 6000
_METHOD_BUDGET = 4000
_HEADER_BUDGET = 600
_FACT_BUDGET = 500
_MAX_TAGS = 16
_OMISSION = "// ... lines left out ..."


class Prompt(NamedTuple):
    text: str
    keys: tuple[str, ...]
    """What is asked for: the summary, then each tag by its head, such as `@param name`."""
    guide: Guide = METHODS

    @classmethod
    def of(
        cls, unit: Unit, declaration: Declaration, find: FindType, brief: Brief | None = None
    ) -> "Prompt":
        # Tags come from a summary. One that says nothing keeps the model out of the prompt.
        silent = Candidate(Gist.by_rule(("does", "something")))
        blank = Summary(brief or Brief.of(declaration), silent, Verdict(0, 1, 0, 0))
        keys = (SUMMARY, *(tag.head for tag in tags(declaration, blank)[:_MAX_TAGS]))
        header = _within(_HEADER_BUDGET, context.header_lines(unit, declaration)[::-1])[::-1]
        opening = "".join(f"In: {line}\n" for line in header) + "\n" * bool(header)
        asked = f"Keys: {', '.join(json.dumps(key, ensure_ascii=False) for key in keys)}"
        room = _BUDGET - len(opening) - len(asked)
        if isinstance(declaration, Method):
            return cls(opening + _method(unit, declaration, find, blank.brief, room) + asked, keys)
        return cls(opening + _other(declaration, room) + asked, keys, OTHERS)

    def messages(self, *, with_examples: bool = True) -> list[dict[str, str]]:
        turns = [("system", self.guide.instructions)]
        for request, reply in self.guide.examples if with_examples else ():
            turns += [("user", request), ("assistant", reply)]
        return [{"role": role, "content": text} for role, text in [*turns, ("user", self.text)]]

    @property
    def schema(self) -> dict[str, Any]:
        return {
            "type": "object",
            "properties": {key: {"type": "string"} for key in self.keys},
            "required": list(self.keys),
            "additionalProperties": False,
        }


def _method(unit: Unit, method: Method, find: FindType, brief: Brief, room: int) -> str:
    facts = (render(note, span="`{}`".format) for note in notes(brief))
    ending = _section("Method", [_text(method)]) + _section("Facts", _within(_FACT_BUDGET, facts))
    room -= len(ending)
    fields = _section("Fields", _within(room // 2, context.field_lines(unit, method)))
    called = (context.callee_line(one.method) for one in context.callees(unit, method, find))
    return fields + _section("Calls", _within(room - len(fields), called)) + ending


def _other(declaration: Declaration, room: int) -> str:
    """A type with its members, or a field or an enum constant with the lines that use it."""
    title = declaration.kind.capitalize()
    if isinstance(declaration, TypeDefinition):
        own = _section(title, [context.header_line(declaration)])
        return own + _section(
            "Members", _within(room - len(own), context.member_lines(declaration))
        )
    assert isinstance(declaration, Field)
    own = _section(title, [_text(declaration)])
    return own + _section("Lines that name it", _within(room - len(own), context.uses(declaration)))


def _text(declaration: Declaration) -> str:
    """The same whatever the file's line ends. A long one loses its middle."""
    first, *rest = (line.rstrip().expandtabs(4) for line in re.split(r"\r\n?|\n", declaration.text))
    lines = [first, *filter(None, textwrap.dedent("\n".join(rest)).split("\n"))]
    if len(whole := "\n".join(lines)) <= _METHOD_BUDGET:
        return whole
    head = _within(_METHOD_BUDGET * 3 // 4, lines) or [first[: _METHOD_BUDGET * 3 // 4]]
    tail = _within(_METHOD_BUDGET // 4, lines[len(head) :][::-1])[::-1]
    return "\n".join([*head, _OMISSION, *tail])


def _within(budget: int, lines: Iterable[str]) -> list[str]:
    kept = []
    for line in lines:
        if (budget := budget - len(line) - 1) < 0:
            break
        kept.append(line)
    return kept


def _section(title: str, lines: Sequence[str]) -> str:
    return "\n".join([f"{title}:", *lines, "", ""]) if lines else ""
