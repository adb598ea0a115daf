import pytest

from javagist.ide.stale import Fix, Flag, file_flags, fixed, offered_fixes
from javagist.java.resolution.units import Unit
from javagist.java.syntax import parse
from javagist.javadoc.layout import Style
from javagist.stale.finder import file_findings
from tests.support import summary_saying


def flags(member):
    unit = Unit(parse(f"class A {{\n{member}\n}}".encode()), "")
    return file_flags(unit, None, lambda *_: None, lambda: True)


@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize(
    ("before", "fix", "after"),
    [
        ("/** É. \n * @param id a key */", Fix.RENAME, "/** É. \n * @param ids a key */"),
        ("/**\n * Go.\n * @param id a\n *   key\n */", Fix.REMOVE, "/**\n * Go.\n */"),
        ("/** @param id a key */", Fix.REMOVE, "/** */"),
        ("/// Go.\n/// @param id a key", Fix.REMOVE, "/// Go."),
        ("/** Go. Returns true if so. Stop. */", Fix.REMOVE, "/** Go. Stop. */"),
        ("/** Returns true if so. Stop. */", Fix.REWRITE, "/** Renews them. Stop. */"),
        ("/// Returns true\n/// if so.", Fix.REWRITE, "/// Renews them."),
    ],
)
def test_a_fix_changes_only_its_passage(before, fix, after, line_end):
    code = "\nvoid renew(long[] ids) {}"
    (flag,) = flags((before + code).replace("\n", line_end))
    assert fix in offered_fixes(flag)
    start, end, text = fixed(flag, fix, summary_saying(("renews", "them"), flag.method), Style())
    data = flag.method.source.data
    expected = (after + code).replace("\n", line_end)
    assert (data[:start] + text.encode() + data[end:]).decode() == f"class A {{\n{expected}\n}}"


def test_a_value_that_would_end_the_comment_is_not_offered():
    (flag,) = flags(
        '/** The default is "a". */ String getGlob() { return glob; } String glob = "*/";'
    )
    assert Fix.RENAME not in offered_fixes(flag)


@pytest.mark.parametrize(
    ("comment", "after"),
    [
        ("/**\n * Go.\n * <pre>go();</pre>\n * @return it\n */", "<pre>go();</pre>"),
        ("/**\n * @return it\n */", "/**"),
    ],
)
def test_a_first_parameters_tag_goes_after_the_description_and_before_the_result(comment, after):
    old, new = (
        parse(f"class A {{\n{comment}\nA go({p}) {{}} }}".encode()) for p in ("", "int size")
    )
    (flag,) = (Flag(*one) for one in file_findings(Unit(new, ""), lambda *_: None, old))
    start, end, text = fixed(flag, Fix.REWRITE, summary_saying(("goes",), flag.method), Style())
    mended = (new.data[:start] + text.encode() + new.data[end:]).decode()
    assert f"{after}\n * @param size the size\n * @return it\n" in mended
