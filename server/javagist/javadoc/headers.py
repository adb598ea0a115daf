"""Package and module declarations, which take a doc comment but have nothing to summarise."""

from dataclasses import dataclass

from javagist.java.comments import doc_comment
from javagist.java.declarations import Declaration, Siblings
from javagist.java.resolution.units import Unit
from javagist.java.syntax import COMMENTS, parts
from javagist.wording.phrases import Phrase, code


@dataclass(frozen=True, slots=True, eq=False)
class Header(Declaration):
    @property
    def is_module(self) -> bool:
        return self.node.type == "module_declaration"

    @property
    def sentence(self) -> Phrase:
        name = code("".join(self.name.split()))
        if self.is_module:
            return ("Defines", "the", *name, "module", ".")
        return ("Provides", "the", "types", "of", "the", *name, "package", ".")


def header_of(unit: Unit) -> Header | None:
    source, above = unit.source, []
    for node in source.tree.root_node.named_children:
        if node.type in COMMENTS:
            above.append(node)
        elif node.type in ("package_declaration", "module_declaration") and parts(node):
            name = node.child_by_field_name("name") or parts(node)[-1]
            doc = doc_comment(source, above)
            return Header(source, node, name, "", None, False, above, doc, Siblings(source, node))
        elif node.type == "import_declaration":
            above = []
        else:
            break
    return None


def is_package_info(unit: Unit) -> bool:
    return unit.location.endswith("/package-info.java")
