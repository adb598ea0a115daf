import pytest
from hypothesis import given
from hypothesis import strategies as st

from javagist.java.resolution.units import Unit
from javagist.java.syntax import parse
from javagist.stale.finder import file_findings

IAE = "throw new IllegalArgumentException();"
NEGATIVE = "/** @throws IllegalArgumentException if n is negative */"


def source(members, header="class A"):
    return parse(f"import java.io.*;\n{header} {{\n{members}\n}}".encode())


def found(members, old=None, header="class A"):
    """The rule and the stale words of each finding."""
    new = source(members, header)
    flagged = file_findings(Unit(new, ""), lambda *_: None, old and source(old, header))
    return [f"{one.rule[6:]}: {new.data[slice(*one.span)].decode()}" for _, one in flagged]


@pytest.mark.parametrize(
    ("members", "expected"),
    [
        ("/** @param <K> a type */ <T> void f() {}", "param: <K>"),
        ("/// É.\n/// @param größe it\nvoid f(int size) {}", "param: größe"),
        ("/** @return it */ void f() {}", "return: @return it"),
        ("/** @throws IOException if so */ void f() { g(); }", "throws: IOException"),
        ("/** @throws Own if so */ void f() {} class Own extends Exception {}", "throws: Own"),
        ("/** See {@link #g(int, int)}. */ void f() {} void g(int a) {}", "reference: g"),
        ("/** @see #gone */ void f() {}", "reference: gone"),
        ("/** Adds the given {@code userId}. */ void f(int key) {}", "reference: userId"),
        (NEGATIVE + f"void f(int n) {{ if (n < -5) {IAE} g(); }}", "guard: n is negative"),
        (NEGATIVE + "void f(int n) { size = n; }", "throws: IllegalArgumentException"),
        ("/** @return the size, or null if none */ int f() { return g(); }", "null: null"),
        ("/** @param a it, may be null */ void f(A a) { requireNonNull(a); }", "null: may be null"),
        ("/** Defaults to 5. */ int getSize() { return size; } int size = 8;", "default: 5"),
        ("/** The port; defaults to 80. */ int f() { return g().orElse(8080); }", "default: 80"),
        ("/** Returns 1, or -1 if none. */ int f(int n) { return n > 0 ? n : 0; }", "default: -1"),
    ],
)
def test_one_version(members, expected):
    assert found(members) == [expected]


@pytest.mark.parametrize(
    "members",
    [
        "/** @param String name it */ void f(String name) {}",
        "/** <pre>\n@param x\n</pre> */ void f() {}",
        "/** Returns the connection to the pool. */ void f() { g(); }",
        "/** Waits until the test returns true. */ void f() { g(); }",
        "/** @return nothing */ void f() {}",
        "/** @throws FileNotFoundException if so */ void f() throws IOException {}",
        "/** @throws LibraryException if so */ void f() {}",
        "/** See {@link #size} and {@link #toString()}. */ void f() {} int size;",
        NEGATIVE + "void f(int n) { check(n); }",
        NEGATIVE + f"void f(int n) {{ if (-1 >= n) {IAE} }}",
        NEGATIVE + "void f(int n) { if (n < 0) throw new NumberFormatException(); }",
        "/** @return true if it is empty or null */ boolean f() { return g(); }",
        "/** @return it; never null */ A f() { if (a) return b; fail(); return null; }",
        "/** @return it; never null if open */ A f() { return open ? b : null; }",
        "/** @return it, or null */ A f() { return a ? g() : new A(); }",
        "/** Defaults to 5 seconds. */ int getWait() { return wait; } int wait = 5000;",
        "/** @param gone it */ void f(int a { }",
    ],
)
def test_a_sound_comment(members):
    assert found(members) == []


def test_a_member_may_be_inherited_from_a_library():
    assert found("/** See {@link #gone}. */ void f() {}", header="class A extends B") == []


GUARDED = NEGATIVE + f"void f(int n) {{ if (n < 0) {IAE} list.add(n); }}"
PORT = "/** Returns the port, or 80 if unset. */ int f() { return isSet() ? g() : 80; }"
OPEN = "/** Returns true if it is open. */ boolean f() { return state == OPEN; }"
COPY = "/** @return a copy */ A f() { return new A(a.size()); }"
EMPTY = "/** @return false if it has items */ boolean f() { return all.isEmpty(); }"


@pytest.mark.parametrize(
    ("old", "was", "now", "expected"),
    [
        (GUARDED, "n < 0", "n <= 0", "guard: n is negative"),
        (GUARDED, f"if (n < 0) {IAE}", "", "throws: IllegalArgumentException"),
        (
            GUARDED,
            "list.",
            "if (shut) throw new IllegalStateException(); list.",
            "tag-list: @throws IllegalArgumentException",
        ),
        (PORT, ": 80", ": 8080", "default: 80"),
        (OPEN, "==", "!=", "boolean: Returns true if it is open."),
        ("/** @return an array of names */ A[] f();", "A[]", "List<A>", "result-type: an array"),
        ("/** @param a it */ void f(int a);", "int a", "int a, int b", "tag-list: @param a"),
        ("/** Adds it.\n@return it */ A f();", "()", "(int a)", "tag-list: Adds it."),
        ("/** @param a it */ void f(int a);", ";", " throws IOException;", "tag-list: @param a"),
        (COPY, "return new", "if (shut) return null; return new", "null: @return a copy"),
        ("/** @param a the {@link File} */ void f(File a);", "File a", "Path a", "reference: File"),
        ("/** @return the {@code File} */ File f();", "File f", "Path f", "result-type: File"),
        ("/** @return the set of names */ Set<A> f();", "Set<", "List<", "result-type: the set"),
        (EMPTY, "return a", "return !a", "boolean: @return false if it has items"),
        ("/** Adds {@code a}. */ void f(int a);", "int a", "int b", "reference: a"),
        (
            "/** @throws Exception if so */ void f() throws Exception;",
            "Exception;",
            "IOException;",
            "throws: Exception",
        ),
        (
            "/** @return it, or null if none */ A f() { return a ? g() : null; }",
            ": null",
            ": List.of()",
            "null: null",
        ),
    ],
)
def test_two_versions(old, was, now, expected):
    assert found(old) == []
    assert found(old.replace(was, now), old) == [expected]


@pytest.mark.parametrize(
    ("old", "was", "now"),
    [
        (GUARDED, "n < 0", "!(n >= 0)"),
        (GUARDED, "n < 0", "n <= -1"),
        (GUARDED, "if (n < 0)", "boolean bad = 0 > n; if (bad)"),
        (GUARDED, f"if (n < 0) {IAE}", "checkArgument(n >= 0);"),
        (GUARDED, f"if (n < 0) {IAE}", "checkSize(n);"),
        (GUARDED, f"if (n < 0) {IAE} list.add(n);", f"if (n >= 0) list.add(n); else {IAE}"),
        (PORT, ": 80", ": Ports.HTTP"),
        (PORT, ": 80", ": 0x50"),
        (PORT, "return isSet() ? g() : 80;", "if (!isSet()) return 80; return g();"),
        (OPEN, "return state == OPEN;", "if (state != OPEN) return false; return true;"),
        (OPEN, "state == OPEN", "!(OPEN != state)"),
        (PORT, "80", "8080"),
        (COPY, "return new", "if (a == null) return null; return new"),
        (
            "/** @throws IOException if so */ void f(int n) throws IOException { g(); }",
            "g();",
            f"if (n < 0) {IAE} g();",
        ),
        ("/** @param a the {@link Reader} */ void f(Reader a);", "(Reader", "(FileReader"),
        ("/** @param a the file */ void f(File a);", "File a", "Path a"),
        ("/** Adds it. */ void f();", "()", "(int a) throws IOException"),
        ("/** @param a it */ void f(int a, int b);", ";", " throws IOException;"),
        ("/** Removes it. */ boolean f() { return a; }", "return a", "return !a"),
    ],
)
def test_a_refactoring_or_an_updated_comment_is_not_flagged(old, was, now):
    assert found(old.replace(was, now), old) == []


@pytest.mark.parametrize(
    ("words", "test"),
    [
        ("Returns true if it is open.", "state == OPEN"),
        ("@return whether or not the list is not empty", "!list.isEmpty()"),
        ("@return false if the door is locked, true otherwise", "!door.isLocked()"),
        ("Tests whether it has an owner.", "owner != null"),
        ("@return true if the text contains it", "text.indexOf(part) >= 0"),
    ],
)
def test_a_reversal_is_stale_only_if_it_leaves_the_comment(words, test):
    right, wrong = (f"/** {words} */ boolean f() {{ return {no}({test}); }}" for no in ("", "!"))
    assert found(wrong, right) == [f"boolean: {words}"]
    assert found(right, wrong) == []


PIECES = [
    "@param",
    "@return",
    "@throws",
    "{@link #",
    "{@code",
    "}",
    "n",
    "é",
    "null",
    "or",
    ".",
    "<p>",
]
PIECES += [
    "\n *",
    "\r",
    "<pre>",
    "Returns",
    "IOException",
    "defaults to 5",
    "(",
    "`",
    "is negative",
]


@given(st.lists(st.sampled_from(PIECES), max_size=14), st.sampled_from(["void", "int"]))
def test_stale_words_lie_within_the_comment(pieces, result):
    comment = f"/** {' '.join(pieces)} */"
    old = source(f"{comment} A[] f(int n) {{ if (n < 0) {IAE} return null; }}")
    new = source(f"{comment} {result} f(int m, int k) {{ return 3; }}")
    for method, stale in file_findings(Unit(new, ""), lambda *_: None, old):
        start, end = stale.span
        assert method.doc_nodes[0].start_byte + 3 <= start < end <= method.doc_nodes[0].end_byte - 2
