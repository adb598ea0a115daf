import asyncio
from unittest.mock import patch

from javagist.ide.calls import call_target
from javagist.ide.document import Snapshot
from javagist.ide.index import Index
from javagist.ide.outlines import Outlines
from javagist.java.declarations import methods
from javagist.java.resolution.calls import Target, call_at
from javagist.outline.outliner import Outliner
from tests.support import marked


def test_an_outline_is_reused_only_until_something_changes(tmp_path):
    data, offset = marked("interface Door { void open(); default void f() { $0open(); } }")
    snapshot, index, saved = Snapshot("untitled:Door", data), Index(), tmp_path / "Gate.java"
    outlines = Outlines(index)

    def gate(step):
        return f"class Gate implements Door {{ public void open() {{ {step}(); }} }}"

    def outline(unsaved=None):
        buffers = {"untitled:Door": snapshot}
        if unsaved:
            buffers[saved] = Snapshot(saved.as_uri(), unsaved.encode())
        call = call_at(snapshot.unit, offset)[1]
        target = call_target(snapshot, call, index, buffers)
        return asyncio.run(outlines.of(snapshot, call, target, buffers))

    assert not outline()
    saved.write_text(gate("swing"))
    index.scan([tmp_path])
    assert "swing" in outline().markdown()
    assert outline() is outline()
    saved.write_text(gate("slideAside"))
    assert "slideAside" in outline().markdown()
    assert "lift" in outline(gate("lift")).markdown()
    assert "drop" in outline(gate("drop")).markdown()
    assert "slideAside" in outline().markdown()
    saved.unlink()
    assert not outline()


def test_a_prepared_outline_outlives_edits_to_other_files_and_reopening():
    code = b"class A { void f(int n) { if (n < 0) { throw new Error(); } B.check(n); } }"
    helper = "class B { static void check(int n) { if (n > 9) { throw new %s(); } } }"
    outlines = Outlines(Index())

    def opened(**others):
        texts = {"A": code} | {uri: text.encode() for uri, text in others.items()}
        buffers = {uri: Snapshot(uri, data) for uri, data in texts.items()}
        return buffers["A"].unit, next(methods(buffers["A"].source)), buffers

    def outline(**others):
        unit, method, buffers = opened(**others)
        return asyncio.run(outlines.of(buffers["A"], None, Target(method, unit, False), buffers))

    outlines.prepare(*opened(B=helper % "TooBig"))
    with patch.object(Outliner, "outline", side_effect=AssertionError):
        assert "TooBig" in outline(B=helper % "TooBig", C="class C {}").markdown()
    assert "TooMany" in outline(B=helper % "TooMany").markdown()
    assert "Too" not in outline().markdown()
