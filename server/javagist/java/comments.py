"""Which comments document a declaration, and which mark a file as generated."""

import re
from collections.abc import Sequence

from tree_sitter import Node

from javagist.java.syntax import COMMENTS, Source, once_a_source

_GENERATED_HEADER = re.compile(
    r"do not (edit|modify)\b(?! the (?!file|code))|@generated\b|\bauto(matically)?[- ]?generated\b"
    r"|^\W*(code )?generated (by|from)\b|\b(file|class|code) (was|is|has been) generated\b",
    re.IGNORECASE | re.MULTILINE,
)


def doc_comment(source: Source, comments: Sequence[Node]) -> list[Node]:
    """The doc comment among those just above a declaration: one block, or `///` lines.

    As in javac, the last one wins, `////` counts, and a blank line parts two runs of `///`.
    """
    markdown: list[Node] = []
    for comment in reversed(comments):
        text = source.text(comment)
        if text.startswith("///") and (not markdown or _adjoins(source, comment, markdown[-1])):
            markdown.append(comment)
        elif markdown:
            break
        elif text.startswith("/**") and text != "/**/":
            return [comment]
    return markdown[::-1]


def annotations(source: Source, declaration: Node) -> list[str]:
    """The simple names of a declaration's annotations."""
    first = declaration.named_child(0) if declaration.named_child_count else None
    if first is None or first.type != "modifiers":
        return []
    return [
        source.field(child, "name").rpartition(".")[2]
        for child in first.named_children
        if child.type.endswith("annotation")
    ]


@once_a_source
def is_generated(source: Source) -> bool:
    """Whether a header comment or the first type's annotation says that a tool wrote the file."""
    for node in source.tree.root_node.named_children:
        if node.type in COMMENTS:
            text = source.text(node)
            is_type_comment = text.startswith("/**") and _precedes_type(node)
            if "DO NOT EDIT" in text if is_type_comment else _GENERATED_HEADER.search(text):
                return True
        elif node.type not in ("package_declaration", "import_declaration", "ERROR"):
            return "Generated" in annotations(source, node)
    return False


def _precedes_type(comment: Node) -> bool:
    following = comment.next_named_sibling
    return following is not None and following.child_by_field_name("body") is not None


def _adjoins(source: Source, upper: Node, lower: Node) -> bool:
    return source.lines.line_of(lower.start_byte) == source.lines.line_of(upper.start_byte) + 1
