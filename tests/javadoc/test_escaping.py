import html
import json
import re

from hypothesis import given, settings
from hypothesis import strategies as st
from markdown_it import MarkdownIt

from javagist.java.declarations import methods
from javagist.java.syntax import parse
from javagist.javadoc.escaping import hover_markdown
from javagist.javadoc.insertion import checked_result
from javagist.javadoc.layout import Layout, Style
from javagist.javadoc.writer import comment_for
from javagist.wording.phrases import Code, render
from tests.support import summary_saying

AWKWARD = [
    "*/",
    "/*",
    "\\u002a/",
    "\\",
    "@deprecated",
    "{@code",
    "{",
    "}",
    "<b>",
    "&amp;",
    "`",
    "``",
]
AWKWARD += ["[a](b)", "![a](b)", "_a_", "*", " ", "  ", "# ", "- ", "$", "a. B", "é", "~~a~~"]
TEXTS = st.lists(st.sampled_from(AWKWARD), min_size=1, max_size=4).map("".join)
NAMES = st.from_regex(r"[a-z$_é合]_[a-zA-Z$_0-9]{0,8}", fullmatch=True)


def phrase_around(text):
    return ("Returns", *["far"] * 5, Code(f'"{text}"'), "or", Code(f"x {text} y"), ".")


def visible_text(markdown):
    """What a reader sees, having checked that there is only text and code."""
    opening, inline, _ = MarkdownIt().enable("strikethrough").parse(markdown)
    assert opening.type == "paragraph_open"
    pieces = []
    for token in inline.children:
        assert token.type in ("text", "code_inline", "softbreak")
        pieces.append(token.content or " " * (token.type == "softbreak"))
    return "".join(pieces)


@given(TEXTS)
def test_text_stays_text_in_a_hover(text):
    phrase = phrase_around(text)
    assert visible_text(hover_markdown(phrase)) == render(phrase)


@given(TEXTS, st.integers(30, 50))
def test_text_stays_text_in_a_markdown_comment(text, width):
    phrase = phrase_around(text)
    lines = Layout(Style(True, width), "", "\n").comment(phrase)
    assert not any("\\u" in line or line.startswith("/// @") for line in lines)
    assert visible_text("\n".join(line.removeprefix("/// ") for line in lines)) == render(phrase)


@given(TEXTS, st.integers(30, 50))
def test_text_stays_text_in_a_block_comment(text, width):
    phrase = phrase_around(text)
    inner = " ".join(line[3:] for line in Layout(Style(False, width), "", "\n").paragraph(phrase))
    parts = re.split(r"\{@code ([^{}@]*)\}", inner)
    assert "*/" not in inner
    assert "\\u" not in inner
    prose = parts[::2]
    assert not re.search(r"[<>@{}]|&(?!#?\w+;)", "".join(prose))
    parts[::2] = map(html.unescape, prose)
    assert "".join(parts) == render(phrase)


@settings(max_examples=60)
@given(NAMES, NAMES, TEXTS, st.booleans())
def test_awkward_source_never_escapes_its_comment(name, parameter, text, is_markdown):
    literal = json.dumps(text, ensure_ascii=False)
    body = f"if ({parameter}.equals({literal})) throw new E(); return {literal};"
    source = parse(f"class A {{\n  String {name}(String {parameter}) {{ {body} }}\n}}".encode())
    method = next(methods(source))
    summary = summary_saying(("returns", name, "or", Code(literal)), method)
    (insertion,) = comment_for(method, summary, Style(is_markdown), None)
    (written,) = methods(parse(checked_result(source.data, [insertion])))
    assert written.doc.split() == insertion.text.split()
    assert (
        set(re.findall(r"@\w+", written.doc)) <= {"@code", "@param", "@return", "@throws"}
        or is_markdown
    )
    assert visible_text(hover_markdown(summary.sentence)) == summary.text
