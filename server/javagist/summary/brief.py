"""All that a method's summary depends on, as plain data that needs no syntax tree."""

from dataclasses import dataclass
from functools import cached_property

from javagist.features import method_tree
from javagist.java.declarations import Method, Parameter
from javagist.java.facts.kinds import Fact
from javagist.java.facts.reader import method_facts
from javagist.java.names import split_name
from javagist.model.tree import Tree
from javagist.summary.english import is_verb, meanings
from javagist.summary.word_lists import MANNERS

_OUTPUTS = ("dest", "dst", "result", "out", "output", "store")


@dataclass(frozen=True)
class Brief:
    name: str
    owner: str
    parameters: tuple[Parameter, ...]
    result_type: str | None
    is_constructor: bool
    is_static: bool
    tree: Tree
    facts: tuple[Fact, ...]

    @classmethod
    def of(cls, method: Method) -> "Brief":
        return cls(
            method.name,
            method.owner,
            tuple(method.parameters),
            method.result_type,
            method.is_constructor,
            "static" in method.modifiers,
            method_tree(method),
            tuple(method_facts(method)),
        )

    @cached_property
    def words(self) -> tuple[str, ...]:
        """The name's words in lower case, less those of its `manner`."""
        return self._reading[0]

    @property
    def manner(self) -> tuple[str, ...]:
        """For `deleteRecursive`, "recursively"."""
        return self._reading[1]

    @cached_property
    def _reading(self) -> tuple[tuple[str, ...], tuple[str, ...]]:
        words = tuple(word.lower() for word in split_name(self.name))
        has_verb = bool(words) and not self.is_constructor and words[0] not in ("is", "set")
        for ending, manner in MANNERS.items() if has_verb else ():
            is_getter = words[:2] == ("get", ending[0]) and not self.parameters
            if len(words) > len(ending) and words[-len(ending) :] == ending and not is_getter:
                return words[: -len(ending)], manner
            if len(words) > 1 and words[:1] == ending and is_verb(words[1]):
                return words[1:], manner
        return words, ()

    @cached_property
    def inputs(self) -> tuple[Parameter, ...]:
        """The parameters, less any that only receives the result."""
        return tuple(
            one
            for one in self.parameters
            if one.name not in _OUTPUTS or one.type != self.result_type
        )

    @cached_property
    def input_words(self) -> frozenset[str]:
        """The dictionary forms of the words in their names and types."""
        return frozenset().union(*(meanings(text) for one in self.inputs for text in one))

    @property
    def has_body(self) -> bool:
        return self.tree.children[-1].label == "<body>"

    @property
    def is_boolean(self) -> bool:
        return self.result_type in ("boolean", "Boolean")
