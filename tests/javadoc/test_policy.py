import pytest

from javagist.errors import UserError
from javagist.java.resolution.units import Unit
from javagist.java.syntax import parse
from javagist.javadoc.gaps import Skip
from javagist.javadoc.policy import Policy


def reasons(code):
    found = Policy().judge(Unit(parse(code.encode()), ""), lambda *_: None)
    return [(place.declaration.name, place.skip) for place in found]


@pytest.mark.parametrize(
    ("header", "method", "overrides"),
    [
        ("class A", "public String toString()", True),
        ("class A", "public String toString(int radix)", False),
        ("record A()", "public boolean equals(java.lang.Object o)", True),
        ("class A", "public boolean equals(A o)", False),
        ("class A", "public void run()", False),
        ("class A implements Runnable", "public void run()", True),
        ("class A implements Comparable<A>", "public int compareTo(A o)", True),
        ("class A implements Comparable<A>", "public int compareTo(String o)", False),
        ("class A extends Exception", "public String getMessage()", True),
        ("import java.io.*; class A extends FilterInputStream", "public int read(byte[] b)", True),
        ("class A implements java.util.Map.Entry<K, V>", "public K getKey()", True),
        ("import java.util.AbstractList; class A extends AbstractList<B>", "int size()", True),
        ("import java.util.List; class A implements List<B>", "void addItem(String s)", False),
        ("import other.Thread2; class A extends Thread2", "public void run()", False),
        ("class B { void f(int a) {} } class A extends B", "void f(int b)", True),
        ("class B { void f(int a) {} } class A extends B", "void f(long b)", False),
        ("class B { private void f() {} } class A extends B", "void f()", False),
        ("class B { static void f() {} } class A extends B", "static void f()", False),
        ("interface B<T> { void f(T t); } enum A implements B<A>", "void f(A a)", True),
        ("class A", "protected Object clone()", True),
        ("interface A extends Cloneable", "Object clone()", False),
        ("interface A", "String toString()", True),
        ("interface A extends java.text.CharacterIterator", "Object clone()", True),
        ("class A extends A", "void f()", False),
    ],
)
def test_an_override_needs_no_annotation(header, method, overrides):
    _, reason = reasons(f"{header} {{ ; {method} {{}} }}")[-1]
    assert reason == (Skip.UNMARKED_OVERRIDE if overrides else None)


@pytest.mark.parametrize(
    "members",
    [
        "<<<<<<< HEAD\nvoid f() {}\n=======\n>>>>>>> other",
        "void f() {\r\n<<<<<<< ours\r\ng();\r\n||||||| base\r\n=======\r\n>>>>>>> theirs\r\n}",
        "/**\n<<<<<<< HEAD\n * One.\n=======\n * Two.\n>>>>>>> other\n */ void f() {}",
        "void f() {}\n>>>>>>>>>> the last of a long marker",
        "void f() {}\n=======\nvoid g() {}",
    ],
)
def test_conflict_markers_refuse_the_file(members):
    with pytest.raises(UserError, match="conflict marker"):
        reasons(f"class A {{\n{members}\n}}")


@pytest.mark.parametrize(
    "member",
    [
        'String s = """\n<<<<<<< HEAD\n=======\n>>>>>>> other\n""";',
        "/*\nTitle\n=======\n<<<<<<< part >>>>>>>\n*/",
        "// <<<<<<< HEAD",
    ],
)
def test_what_only_looks_like_a_marker_does_not(member):
    assert reasons(f"class A {{\n{member}\nvoid f() {{}}\n}}") == [("f", None)]


@pytest.mark.parametrize(
    ("members", "wanted"),
    [
        ("void f() {}\n/**\nvoid g() {}\nvoid h() {}", ["f"]),
        ("void f() {}\n### void g() {}\nvoid h() {}", ["f", "h"]),
        ("public\n### void g() {}", []),
        ("int x\nvoid g() {}", []),
        ("void f() { if (a) {} }\nelse if (b) { x(); }", ["f"]),
        ("void f() { a. }\nvoid g() {}", ["f", "g"]),
    ],
)
def test_no_comment_goes_where_the_text_does_not_parse(members, wanted):
    assert [name for name, reason in reasons(f"class A {{\n{members}\n}}") if not reason] == wanted
