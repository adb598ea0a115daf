"""All that a declaration's summary depends on, as plain data that needs no syntax tree."""

from dataclasses import dataclass

from javagist.features import declaration_tree
from javagist.java.declarations import Declaration, Kind, Method, Parameter
from javagist.java.facts.kinds import Fact
from javagist.java.facts.lenders import Lenders, lenders
from javagist.java.facts.reader import method_facts
from javagist.java.names import split_name
from javagist.model.tree import Tree


@dataclass(frozen=True)
class Brief:
    name: str
    owner: str
    parameters: tuple[Parameter, ...]
    result_type: str | None
    kind: Kind
    is_static: bool
    tree: Tree
    facts: tuple[Fact, ...]
    lenders: Lenders

    @classmethod
    def of(cls, declaration: Declaration) -> "Brief":
        return cls(
            declaration.name,
            declaration.owner,
            tuple(declaration.parameters),
            declaration.result_type,
            declaration.kind,
            "static" in declaration.modifiers,
            declaration_tree(declaration),
            tuple(method_facts(declaration)) if isinstance(declaration, Method) else (),
            lenders(declaration),
        )

    @property
    def is_constructor(self) -> bool:
        return self.kind == Kind.CONSTRUCTOR

    @property
    def is_method(self) -> bool:
        """Or a constructor: not a field or a type."""
        return self.kind in (Kind.METHOD, Kind.CONSTRUCTOR)

    @property
    def name_words(self) -> tuple[str, ...]:
        """In lower case; or the name itself, if it has no words."""
        return tuple(word.lower() for word in split_name(self.name)) or (self.name,)

    @property
    def size(self) -> int:
        """Methods of a like size make a batch with little padding."""
        return len(self.tree.post_order())

    @property
    def has_body(self) -> bool:
        return self.tree.children[-1].label == "<body>"

    @property
    def is_boolean(self) -> bool:
        return self.result_type in ("boolean", "Boolean")
