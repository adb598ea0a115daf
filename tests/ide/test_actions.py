import pytest

from javagist.ide.actions import offered_actions
from javagist.ide.cache import SummaryCache
from javagist.java.resolution.units import Unit
from javagist.java.syntax import parse
from javagist.javadoc.policy import Policy
from tests.support import marked

FOR_METHOD = ["Generate Javadoc", "Generate Javadoc with tags", "Generate Javadoc for file"]


def titles(members, *, is_asked, length=0):
    data, offset = marked(f"class A {{\n{members}\n}}")
    found = offered_actions(
        Unit(parse(data), ""),
        offset,
        offset + length,
        SummaryCache(),
        Policy(),
        lambda *_: None,
        is_asked=is_asked,
    )
    return [action.title for action in found]


@pytest.mark.parametrize(
    "code",
    ["$0  void f() { g(); }", "@A$0\nvoid f() { g(); }", "void f(int $0a) { g(); }", "void $0f();"],
)
def test_offered_unasked_on_the_header(code):
    assert titles(code, is_asked=False) == FOR_METHOD


def test_offered_in_the_body_only_when_asked():
    assert titles("void f() { $0g(); }", is_asked=False) == []
    assert titles("void f() { $0g(); }", is_asked=True) == FOR_METHOD


def test_a_documented_method_gets_none():
    assert titles("/** Said. */ void $0f() {}", is_asked=True) == []


@pytest.mark.parametrize(
    "code", ["/** $0 */\nvoid f() {}", "/** @param a it */\nvoid $0f(int a) {}"]
)
def test_an_empty_comment_gets_add_summary(code):
    assert titles(code, is_asked=False) == ["Add summary"]


@pytest.mark.parametrize(
    ("code", "found"),
    [
        ("int $0size = 1;", ["Generate Javadoc"]),
        ("enum E { $0A }", ["Generate Javadoc"]),
        ("class $0B {}", ["Generate Javadoc"]),
        ("record $0B(int a) {}", ["Generate Javadoc", "Generate Javadoc with tags"]),
        ("int size = $01;", []),
        ("class B {\n$0\n}", []),
        ("/** Said */ int $0size;", ["Complete Javadoc"]),
        ("/** Said. */ int $0f(int a);", ["Complete Javadoc"]),
        ("/** @return it */ int $0f(int a);", ["Add summary", "Complete Javadoc"]),
        ("/** Said. */ public String $0toString();", []),
        ("/** {@inheritDoc} */ int $0f(int a);", []),
    ],
)
def test_every_kind_of_declaration_and_incomplete_comments(code, found):
    assert titles(code, is_asked=False) == found


def test_a_selection_of_several_methods():
    found = titles("$0void f() {}\nvoid g() {}", is_asked=False, length=20)
    assert "Generate Javadoc for selection" in found
