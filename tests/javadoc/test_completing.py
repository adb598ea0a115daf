import pytest
from hypothesis import given
from hypothesis import strategies as st

from javagist.java.declarations import declarations, methods
from javagist.java.doc_text import DocText
from javagist.java.syntax import parse
from javagist.javadoc.completing import Completion
from javagist.javadoc.gaps import completeness, lacks_comment
from javagist.javadoc.insertion import checked_result
from javagist.javadoc.layout import Style, Tag
from javagist.javadoc.lead_ins import lead_in
from javagist.javadoc.writer import completion_for
from tests.support import is_subsequence, summary_saying

METHOD = "<T> int f(int a, int b) throws E;"


def method_below(doc, line_end="\n"):
    text = f"class A {{\n{doc}\n{METHOD}\n}}".replace("\n", line_end)
    return next(methods(parse(text.encode(errors="surrogateescape"))))


def after(doc, step, width=100):
    method = method_below(doc)
    completion = Completion(method, Style(width=width))
    step(completion)
    result = checked_result(method.source.data, completion.insertions).decode()
    return result.removeprefix("class A {\n").removesuffix(f"\n{METHOD}\n}}")


@pytest.mark.parametrize(
    ("before", "expected"),
    [
        ("/** Said. */", "/**\n * Said.\n *\n * @param b it\n */"),
        ("/**Said.**/", "/**\n * Said.\n *\n * @param b it\n **/"),
        ("/**\n * Said.\n *\n */", "/**\n * Said.\n *\n * @param b it\n */"),
        ("/** Said\n * so. */", "/** Said\n * so.\n *\n * @param b it\n */"),
        ("/** @see X */", "/**\n * @param b it\n * @see X\n */"),
        ("/** @author x\n * @since 1\n */", "/** @author x\n * @param b it\n * @since 1\n */"),
        ("/** @return x\n */", "/**\n * @param b it\n * @return x\n */"),
        (
            "/**\n * @param a x\n *   y\n * @exception E z\n */",
            "/**\n * @param a x\n *   y\n * @param b it\n * @exception E z\n */",
        ),
        ("/**\n * {@code\n * @A}\n */", "/**\n * {@code\n * @A}\n *\n * @param b it\n */"),
        ("/// Said.", "/// Said.\n///\n/// @param b it"),
        (
            "/// So:\n/// ~~~\n/// @A\n/// ~~~",
            "/// So:\n/// ~~~\n/// @A\n/// ~~~\n///\n/// @param b it",
        ),
        ("/// So:\n///\n///     @A", "/// So:\n///\n///     @A\n///\n/// @param b it"),
        ("/// @return x", "/// @param b it\n/// @return x"),
    ],
)
def test_a_tag_takes_its_place(before, expected):
    assert after(before, lambda one: one.add_tag(Tag("@param b", ("it",)))) == expected


@pytest.mark.parametrize(
    ("before", "expected"),
    [
        ("/** Adds {@code a.b} */", "/** Adds {@code a.b}. */"),
        ("/**\n * Adds\n * it\n *\n * More\n */", "/**\n * Adds\n * it.\n *\n * More\n */"),
        ("/** <p>Adds it</p> */", "/** <p>Adds it.</p> */"),
        ("/** Adds these: */", "/** Adds these: */"),
        ("/// Adds\n/// ```\n/// f(1)\n/// ```", "/// Adds.\n/// ```\n/// f(1)\n/// ```"),
        ("/// Adds:\n/// - one", "/// Adds:\n/// - one"),
        ("/// Adds [a]\n/// [a]: b/c", "/// Adds [a].\n/// [a]: b/c"),
        ("/** So:\n * {@snippet : f()} */", "/** So:\n * {@snippet : f()} */"),
        ("/// Gives all the values a >b", "/// Gives all the values\n/// a >b."),
        ("/** Adds it. More */", "/** Adds it. More */"),
        ("/** Adds it all up at once */", "/**\n * Adds it all up at once.\n */"),
        ("/**\n * Adds them all up at a time\n */", "/**\n * Adds them all up at a\n * time.\n */"),
    ],
)
def test_the_full_stop_ends_the_first_paragraph_within_the_width(before, expected):
    assert after(before, Completion.add_full_stop, width=29) == expected


@pytest.mark.parametrize("doc", ['/** Says "stop." */', "/** Stops (see above.) */"])
def test_an_enclosed_full_stop_gets_no_second(doc):
    assert completeness(method_below(doc), inherits=True).gaps == []


@pytest.mark.parametrize(
    ("doc", "lacks"),
    [("////////", True), ("////////\n/// Part\n////////", True), ("////////\n/// Said.", False)],
)
def test_a_comment_below_a_ruler_is_a_comment(doc, lacks):
    assert lacks_comment(method_below(doc)) == lacks


def test_an_empty_tag_is_described_within_the_width():
    tag = Tag("@param a", ("the", *["long"] * 5, "one"))
    assert after("/** @param a */", lambda one: one.describe(tag), width=32) == (
        "/**\n * @param a the long long long\n *     long long one\n */"
    )


def test_a_lone_return_tag_gives_the_sentence():
    method = method_below("/** @return The number of {@code Stop}s. Never 0. */")
    place = completeness(method, inherits=False)
    added = completion_for(place, summary_saying(("runs",), method), Style())
    assert b"/**\n * Returns the number of {@code Stop}s.\n" in checked_result(
        method.source.data, added
    )


@pytest.mark.parametrize(
    ("member", "words"),
    [
        ("/** the number of stops */ int f();", "Returns"),
        ("/** number of stops */ int stops;", "Holds the"),
        ("/** a stop */ class B {}", "Represents"),
        ("/** add a stop */ void f();", "Used to"),
        ("/** adds a stop. */ void f();", "It"),
        ("/** whether it stops */ boolean stops;", "Tells"),
        ("/** the end */ void f();", ""),
        ("/** stopCount */ int stops;", ""),
    ],
)
def test_words_that_make_a_sentence_of_lower_case(member, words):
    _, declaration = declarations(parse(f"class A {{ {member} }}".encode()))
    assert lead_in(declaration) == words


LINES = ["", " ", "Said", "Said.", "é\udce9 {@code x}", "<p>", "@param a", "@param b x", "@return"]
LINES += ["@throws E", "@exception a.E y", "@see X", "@author x", "@param gone", "{@code", "}", "*"]


@given(
    st.lists(st.sampled_from(LINES), max_size=5),
    st.sampled_from([("/**", "\n * ", "*/"), ("/**\n * ", "\n", "\n */"), ("/// ", "\n/// ", "")]),
    st.sampled_from(["\n", "\r\n", "\r"]),
)
def test_any_comment_is_completed_by_insertion(lines, form, line_end):
    opening, between, closing = form
    method = method_below(opening + between.join(lines) + closing, line_end)
    place = completeness(method, inherits=False)
    added = completion_for(place, summary_saying(("runs",), method), Style())
    result = checked_result(method.source.data, added)
    completed = next(methods(parse(result)))
    assert is_subsequence(method.source.data, result)
    assert not result.replace(line_end.encode(), b"").translate(None, b" ").splitlines()[1:]
    assert completeness(completed, inherits=False).mendable == []
    heads = [tag.head for tag in DocText.of(completed).block_tags]
    assert all(heads.count(head) == 1 for head in place.heads)
