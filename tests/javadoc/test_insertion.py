import pytest

from javagist.errors import UserError
from javagist.java.declarations import declarations, methods
from javagist.java.syntax import parse
from javagist.javadoc.completing import Completion
from javagist.javadoc.insertion import (
    Insertion,
    checked_result,
    lacks_summary,
    new_comment,
)
from javagist.javadoc.layout import Style, Tag

SENTENCE = ("Runs", ".")
TAGS = [Tag("@param a", ("the", *["long"] * 6, "one"))]


def changed(members, make):
    source = parse(f"class A {{{members}}}".encode())
    result = checked_result(source.data, make(next(methods(source))))
    return result.decode()[len("class A {") : -1]


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("\n  @X\n  void f() {}", "\n  /** Runs. */\n  @X\n  void f() {}"),
        ("\r\n\tvoid f() {}\r\n", "\r\n\t/** Runs. */\r\n\tvoid f() {}\r\n"),
        ("\r void f() {}", "\r /** Runs. */\r void f() {}"),
        (" int x; void f() {}", " int x; /** Runs. */ void f() {}"),
    ],
)
def test_place_indentation_and_line_ends(before, after):
    assert changed(before, lambda method: new_comment(method, SENTENCE, [], Style())) == after


def test_tags_wrap_with_a_hanging_indent():
    result = changed(
        "\n  void f(int a);", lambda m: new_comment(m, SENTENCE, TAGS, Style(width=40))
    )
    assert result.splitlines()[1:-1] == [
        "  /**",
        "   * Runs.",
        "   *",
        "   * @param a the long long long long",
        "   *     long long one",
        "   */",
    ]


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("\n enum E { A, B }", "\n enum E {\n  /** Runs. */\n  A,\n  /** Runs. */\n  B\n }"),
        ("enum E {\n\tA, B\n}", "enum E {\n\t/** Runs. */\n\tA,\n\t/** Runs. */\n\tB\n}"),
        ("enum E {A}", "enum E {\n  /** Runs. */\n  A\n}"),
    ],
)
def test_enum_constants_get_lines_of_their_own(before, after):
    source = parse(before.encode())
    _, *constants = declarations(source)
    added = [piece for one in constants for piece in new_comment(one, SENTENCE, [], Style())]
    assert checked_result(source.data, added).decode() == after


def test_a_byte_order_mark_is_no_code_on_the_line():
    source = parse("\ufeffclass A {}".encode())
    added = new_comment(next(declarations(source)), SENTENCE, [], Style())
    assert checked_result(source.data, added).decode() == "\ufeff/** Runs. */\nclass A {}"


def test_markdown_style():
    def make(method):
        return new_comment(method, SENTENCE, [], Style(is_markdown=True))

    assert changed("\n  void f();", make) == "\n  /// Runs.\n  void f();"
    assert changed(" void f();", make) == " /** Runs. */ void f();"


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("/** */", "/** Runs. */"),
        ("/***/", "/** Runs. */"),
        ("/**\n */", "/**\n * Runs.\n */"),
        ("/**\n *\n */", "/**\n * Runs.\n */"),
        ("/**\n * \n */", "/**\n * Runs.\n */"),
        ("/**\n * @return x\n */", "/**\n * Runs.\n *\n * @return x\n */"),
        ("/**\n *\n * @return x\n */", "/**\n * Runs.\n *\n * @return x\n */"),
        ("/** @return x */", "/**\n * Runs.\n *\n * @return x\n */"),
        ("/******/", "/**\n * Runs.\n ****/"),
        ("/***\n * @return x\n */", "/**\n * Runs.\n *\n * @return x\n */"),
        ("///", "/// Runs."),
        ("/// @return x", "/// Runs.\n///\n/// @return x"),
    ],
)
def test_adding_a_summary_touches_nothing_else(before, after):
    def make(method):
        assert lacks_summary(method)
        completion = Completion(method, Style())
        completion.add_sentence(SENTENCE)
        return completion.insertions

    assert changed(f"\n{before}\nint f();", make) == f"\n{after}\nint f();"


@pytest.mark.parametrize(
    "doc", ["/** Said. */", "/** {@inheritDoc} */", "/// Said.\n/// @return x"]
)
def test_a_described_method_lacks_no_summary(doc):
    assert not lacks_summary(next(methods(parse(f"class A {{\n{doc}\nint f(); }}".encode()))))


@pytest.mark.parametrize(
    ("data", "insertion"),
    [
        (b"int a;", Insertion(0, "/** */ x */")),
        (b"int a;", Insertion(0, "/** \\u002a/ x */")),
        (b"int a;", Insertion(0, "/// x ")),
        (b'a = "b c";', Insertion(6, "/** x */")),
        (b"\\u002f* int a; */", Insertion(8, "/** x */")),
    ],
)
def test_an_insertion_that_changes_tokens_is_refused(data, insertion):
    with pytest.raises(UserError, match="tokens"):
        checked_result(data, [insertion])
