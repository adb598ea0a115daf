from javagist.ide.calls import call_target
from javagist.ide.document import Snapshot
from javagist.ide.index import Index
from javagist.java.resolution.calls import call_at
from tests.support import marked


def reached(index, text, uri="untitled:User"):
    data, offset = marked(text)
    snapshot = Snapshot(uri, data)
    target = call_target(snapshot, call_at(snapshot.unit, offset)[1], index, {})
    return target and target.location


def save(root, path, package):
    (root / path).parent.mkdir(parents=True)
    (root / path).write_text(f"package {package}; public class T {{ public void go() {{}} }}")
    return (root / path).as_uri()


def test_a_partial_index_trusts_no_wildcard(tmp_path):
    save(tmp_path, "a/T.java", "a")
    own = save(tmp_path, "b/T.java", "b")
    user = "package b; import a.*; class U { void f(T t) { t.$0go(); } }"
    index = Index()
    index.scan([tmp_path], lambda done, _: done < 1)
    assert reached(index, user) is None
    index.scan([tmp_path])
    assert reached(index, user) == own


def test_of_two_modules_the_callers_own_wins(tmp_path):
    own = save(tmp_path, "one/a/T.java", "a")
    save(tmp_path, "two/a/T.java", "a")
    user = "package a; class U { void f(T t) { t.$0go(); } }"
    index = Index()
    index.scan([tmp_path])
    assert reached(index, user, own.replace("T.java", "U.java")) == own
    assert reached(index, user, (tmp_path / "three/a/U.java").as_uri()) is None
