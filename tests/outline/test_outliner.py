import asyncio
import re
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st
from markdown_it import MarkdownIt

from javagist.ide.calls import call_target
from javagist.ide.document import Snapshot
from javagist.ide.index import Index
from javagist.ide.outlines import Outlines
from javagist.java.declarations import methods
from javagist.java.resolution.calls import Target, call_at
from javagist.outline.outliner import MAX_LINES
from tests.support import CASES, marked, save_files

EXPECTED = Path(__file__).with_name("Expected.java")
PADDING = 'log.debug("A line that makes the body longer than any outline of it");\n' * 12


def hovered(snapshot, call, target, index):
    return asyncio.run(Outlines(index).of(snapshot, call, target, {"A": snapshot}))


def outlines(data):
    snapshot = Snapshot("file:///A.java", data)
    for method in methods(snapshot.source):
        target = Target(method, snapshot.unit, inherits_doc=False)
        yield method, hovered(snapshot, None, target, Index())


def outline_of(body):
    return next(outlines(f"class A {{ int f(int n) {{\n{PADDING}{body}\n}} }}".encode()))[1]


def at_call(text, index=None):
    data, offset = marked(text)
    snapshot, index = Snapshot("file:///A.java", data), index or Index()
    _, call = call_at(snapshot.unit, offset)
    target = call_target(snapshot, call, index, {"A": snapshot})
    return hovered(snapshot, call, target, index).plain()


def listing(data):
    return "".join(
        "\n".join([f"{method.owner}.{method.name}", *outline.plain(), "", ""])
        for method, outline in outlines(data)
    )


@pytest.mark.parametrize("line_end", [b"\n", b"\r\n", b"\r"])
def test_expected_outlines(line_end, request):
    data = b"".join(line + line_end for line in EXPECTED.read_bytes().splitlines())
    expected = EXPECTED.with_name("expected.txt")
    if request.config.getoption("--update-expected"):
        expected.write_text(listing(data), encoding="utf-8")
    assert listing(data) == expected.read_text(encoding="utf-8")


def test_a_calls_literals_follow_the_conditions_on_them():
    callee = f"""void f(int a, int b, int c, int... d) {{ {PADDING}
        b = next(); if (a < 0 && b < 0 && c < 0 && d == null && x.a) return; }}"""
    lines = at_call(f"class A {{ void g() {{ $0f(-1, 2, n, 3); }} {callee} }}")
    assert lines[-1].endswith("&& x.a` (here `a = -1`)")


def test_a_helpers_guard_is_in_the_callers_words():
    guard = "void check(int n) { if (n * 2 < 0) throw new Error(); }"
    lines = at_call(f"class A {{ void f(int n) {{ check(n - 1); g(); }} {guard} {{ $0f(m); }} }}")
    assert "`(n - 1) * 2 < 0`" in "".join(lines)


def test_an_implementation_is_shown_only_while_it_is_the_only_one(tmp_path):
    call = "class A { void g(Store store) { store.$0save(); } }"
    files = {
        "Store.java": "interface Store { void save(); }",
        "Base.java": "abstract class Base<T>\n  implements Runnable, Store {}",
        "Disk.java": "class Disk extends Base<Long> { /** Writes it. */ public void save() {} }",
        "Other.java": "class Other implements other.Store { public void save() {} }",
    }
    index = Index()
    save_files(tmp_path, files)
    index.scan([tmp_path])
    assert at_call(call, index) == ["- Implemented by one class, `Disk`: “Writes it.”"]
    save_files(tmp_path, {"B.java": "class B { Object o = new Store() { void save() {} }; }"})
    index.scan([tmp_path])
    assert at_call(call, index) == []


def test_what_does_not_fit_is_counted():
    guards = "".join(f'if (n == {n}) throw new E("{"long " * 20}");\n' for n in range(20))
    *lines, rest = outline_of(guards + "return n;").plain()
    assert len(lines) == MAX_LINES
    assert lines[-1] == "- Returns `n`"
    assert rest == f"- … and {20 - 7} more refusals"


@pytest.mark.parametrize("body", ["go();" * 5000, "if (a) go(); else " * 2000 + "go();"])
def test_a_huge_body_is_read_in_part(body):
    assert outline_of(body).plain()[-1] == "- … and more that is too long to outline"


def test_the_users_text_stays_text():
    text = "[a](http://a.example) <img src=x> **b** ``` $(zap) www.a.example"
    commented = outline_of(f'// Show\tit {text}\nsay("{text}");')
    short = next(outlines(f'class A {{ void f() {{ say("{text}"); }} }}'.encode()))[1]
    assert "“" in commented.markdown()
    for outline in (commented, short):
        page = MarkdownIt().render(outline.markdown())
        assert set(re.findall(r"<(\w+)", page)) <= {"ul", "li", "strong", "code", "pre"}
        assert page.count("<strong>") == len(outline.lines)


def test_awkward_files_get_outlines_of_bounded_length():
    found = [one for path in CASES.glob("*.java") for _, one in outlines(path.read_bytes())]
    assert any(found)
    assert max(len(one.lines) for one in found) <= MAX_LINES + 1


def nested(inner):
    block = st.lists(inner, min_size=1, max_size=4).map(" ".join)
    shapes = ["if (c#) { % }", "if (c#) { % } else { act#(); }", "while (c#) { % }"]
    return st.builds(lambda shape, body: shape.replace("%", body), st.sampled_from(shapes), block)


@given(st.lists(st.recursive(st.sampled_from(["act#();", "return act#();"]), nested), max_size=8))
def test_steps_keep_their_order_and_their_conditions(statements):
    numbers = iter(range(10_000))
    body = re.sub("#", lambda _: str(next(numbers)), "\n".join(statements))
    outline = outline_of(body)
    text = "\n".join(outline.plain())
    assert len(outline.lines) <= MAX_LINES + 1
    shown = list(map(int, re.findall(r"act(\d+)", text)))
    assert shown == sorted(shown)
    around, closed = [], None
    for token in re.findall(r"c\d+|else|\}|act\d+", body):
        if token == "}":
            closed = around.pop()
        elif not token.startswith("act"):
            around.append(closed if token == "else" else token)
        elif f"{token}(" in text:
            assert all(f"`{condition}`" in text for condition in around)
