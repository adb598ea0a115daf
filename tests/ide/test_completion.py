import pytest

from javagist.ide.completion import completion_text, opened_comment
from javagist.java.lines import Lines
from javagist.javadoc.layout import Style
from tests.support import marked

SHORT, LONG = ("Runs", "."), ("Runs", *["far"] * 10, ".")
WRAPPED = "/**\n   * Runs far far far far far far far\n   * far far far.\n   */"


def complete(typed, sentence=SHORT, after="void run() {}"):
    data, offset = marked(
        f"class A {{\n  {typed}\n  {after}\n  /** Next. */\n  void next() {{}}\n}}"
    )
    comment = opened_comment(data, Lines(data), offset)
    if comment is None:
        return None
    assert comment.declaration.name == "run"
    return typed.replace("$0", completion_text(comment, sentence, Style(width=40)))


@pytest.mark.parametrize(
    "typed", ["/**$0", "/** $0", "/**$0 */", "/** $0 */", "/** $0*/", "/**$0*/"]
)
def test_open_or_closed_on_one_line(typed):
    assert complete(typed) == "/** Runs. */"
    assert complete(typed, LONG).replace("/** \n", "/**\n") == WRAPPED


@pytest.mark.parametrize("typed", ["/**\n   * $0\n   */", "/**\n   *$0\n   */", "/**\n   * $0"])
def test_on_the_second_line(typed):
    assert complete(typed, LONG) == WRAPPED


def test_nothing_elsewhere():
    assert complete("/**$0", after="static {}") is None
    assert complete("/**$0", after="int run;") is not None
    assert complete("/** Said $0 */") is None
    assert complete("/**$0\n   * Already said.\n   */") is None
    assert complete("/*$0") is None
    assert complete("/** Old. */\n  /**$0") is None
    assert complete("\n<<<<<<< HEAD\n  int a;\n  /**$0") is None
