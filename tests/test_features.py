import pytest

from javagist.features import declaration_tree
from javagist.model.tree import Role
from tests.support import member


def shape(tree):
    inner = " ".join(map(shape, tree.children))
    return f"({tree.label} {inner})" if inner else tree.label


def test_the_tree_of_a_small_method():
    tree = declaration_tree(
        member('public int countWords(String text) { return split(text, "a b"); }')
    )
    assert shape(tree) == (
        "(<method> Sample (<modifiers> <public>) int (countWords count Words) "
        "(<parameters> (<parameter> String text)) "
        "(<body> (<return_statement> (<method_invocation> split text (<string> a b)))))"
    )
    roles = {node.role for node in tree.post_order() if node.label == "text"}
    assert roles == {Role.PARAMETER, Role.ARGUMENT}


def test_comments_and_layout_do_not_change_it():
    plain = declaration_tree(member("void f(int a) { g(a); }"))
    assert declaration_tree(member("void f(/* x */ int a) {\r\n\t// y\r\n g( a ); }")) == plain


@pytest.mark.parametrize(
    "body",
    [
        "return " + " + ".join(["a"] * 20_000) + ";",
        "if (a) {" * 5000 + "}" * 5000,
        "{" * 5000 + "}" * 5000,
        "return " + "(" * 5000 + "a" + ")" * 5000 + ";",
        "a.call(b, c);" * 20_000,
    ],
    ids=["long sum", "deep ifs", "deep blocks", "deep brackets", "many statements"],
)
def test_any_body_gives_a_bounded_tree(body):
    assert len(declaration_tree(member(f"int f() {{ {body} }}")).post_order()) < 200
