import pytest

from javagist.explanation.evidence import explained
from javagist.explanation.spans import node_spans
from javagist.features import declaration_tree
from javagist.java.declarations import methods
from javagist.java.syntax import parse
from javagist.model.tree import is_syntax
from tests.support import CASES, EXAMPLE, member


@pytest.mark.parametrize("path", [EXAMPLE, *sorted(CASES.glob("*.java"))], ids=lambda p: p.stem)
def test_each_word_of_the_tree_has_the_span_that_spells_it(path):
    source = parse(path.read_bytes())
    for method in methods(source):
        nodes = declaration_tree(method).post_order()[:-1]
        for node, span in zip(nodes, node_spans(method), strict=True):
            if not is_syntax(node.label) and node.label.isascii():
                assert span, (method.name, node)
                assert node.label.encode() in source.data[slice(*span)]


def test_a_copied_word_points_at_its_source(summariser):
    method = member("void removeZebra(int id) { all.remove(id); }")
    explanation = explained(method, summariser)
    word = explanation.words[explanation.summary.gist.index("zebra")]
    assert method.source.data[slice(*word.copied_from)] == b"Zebra"
    assert word.copied_from in [span for span, _ in word.attention[:3]]
    assert 0.8 < sum(share for _, share in word.attention) < 1.0001


def test_a_word_that_stands_for_one_of_the_name_lights_it(summariser):
    method = member("void sendMsg() { out.flush(); }")
    explanation = explained(method, summariser)
    named = [
        word.in_name and method.source.data[slice(*word.in_name)] for word in explanation.words
    ]
    assert dict(zip(explanation.summary.gist, named, strict=True)).items() >= {
        ("sends", b"send"),
        ("message", b"Msg"),
    }


@pytest.mark.parametrize(
    "code",
    [
        "Item findItem(String key) {\n log(key);\n if (key == null) return null; //\n"
        " return new Item(key);\n}",
        "boolean saveItem(Item item) {\n try {\n store.write(item, destination, options);\n"
        " return true; }\n catch (IOException e) { return false; } //\n}",
        "void removeItem() {\n throw new UnsupportedOperationException(); //\n}",
        "void removeItem(Item item);",
    ],
)
def test_the_lines_behind_the_detail_are_the_marked_ones(summariser, code):
    marked = {n for n, line in enumerate(code.split("\n"), start=1) if line.endswith("//")}
    assert explained(member(code), summariser).fact_lines == marked
