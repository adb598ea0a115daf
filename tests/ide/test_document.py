import random

import pytest

from javagist.ide.document import Document
from javagist.java.syntax import parse
from tests.support import CASES, EXAMPLE

PIECES = ["", "a", " ", "\n", "\r", "\r\n", "\f", "\u2028", "é", "🎉", "{", "}", "(", '"', ";"]
PIECES += ["/*", "*/", "/**", "//", "void f() {}\n", "int x = 1;"]
UNITS = {
    "utf-8": lambda text: len(text.encode()),
    "utf-16": lambda text: len(text.encode("utf-16-le")) // 2,
    "utf-32": len,
}


def position(text, index, encoding):
    """Worked out apart from the product's own mapping."""
    lines = text[:index].replace("\r\n", "\n").replace("\r", "\n").split("\n")
    return len(lines) - 1, UNITS[encoding](lines[-1])


def nodes(tree):
    cursor, found = tree.walk(), []
    while True:
        node = cursor.node
        found.append((node.type, node.byte_range, tuple(node.start_point), tuple(node.end_point)))
        if not cursor.goto_first_child():
            while not cursor.goto_next_sibling():
                if not cursor.goto_parent():
                    return found


@pytest.mark.parametrize("encoding", UNITS)
@pytest.mark.parametrize("file", [EXAMPLE, CASES / "WideCharacters.java", CASES / "CrlfTabs.java"])
def test_after_any_edits_text_and_tree_equal_a_fresh_parse(encoding, file):
    rng = random.Random(f"{encoding} {file.name}")
    text = file.read_bytes().decode()
    document, undo, clean = Document("", text, 0), [], 0

    def edit(start, end, new):
        nonlocal text
        ends = [
            document.lines.offset(*position(text, at, encoding), encoding) for at in (start, end)
        ]
        document.replace(*ends, new)
        text = text[:start] + new + text[end:]

    def splits_line_end(*places):
        return any(text[max(at - 1, 0) : at + 1] == "\r\n" and at for at in places)

    for _ in range(150):
        # Undoing keeps the code valid often, which is when the old tree is reused.
        if undo and rng.random() < 0.55:
            start, end, new = undo.pop()
        else:
            start = rng.randrange(len(text) + 1)
            end, new = min(len(text), start + rng.choice([0, 0, 1, 5])), rng.choice(PIECES)
            undo.append((start, start + len(new), text[start:end]))
        if splits_line_end(start, end):
            undo.clear()
            continue
        edit(start, end, new)
        assert document.data == text.encode()
        if rng.random() < 0.7:
            assert nodes(document.source.tree) == nodes(parse(text.encode()).tree)
            clean += not document.source.tree.root_node.has_error
    assert clean


def test_the_old_tree_is_reused_and_stays_valid():
    document = Document("", "class A { void f() { g(); } void h() { i(); } }", 0)
    before = document.source
    document.replace(21, 22, "longer")
    untouched = [
        s.tree.root_node.children[0].children[-1].children[-2] for s in (before, document.source)
    ]
    assert untouched[0].children[-1].id == untouched[1].children[-1].id
    assert before.text(untouched[0]) == document.source.text(untouched[1]) == "void h() { i(); }"
