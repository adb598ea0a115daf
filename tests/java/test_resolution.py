"""`$0` marks the call, and `/*!*/` comes just before the name of the method that it must reach."""

import pytest

from javagist.ide.document import Snapshot
from javagist.ide.index import Index
from javagist.java.resolution.calls import call_at, resolve
from tests.support import marked

TOOL = "package lib; public class Tool { public static Tool /*!*/use(int n) { return null; } }"
PLAIN = "class T { void /*!*/go() {} }"


def reach(user, *others):
    data, offset = marked(user)
    texts = [data, *(other.encode() for other in others)]
    buffers = {
        f"untitled:/{n}/F": Snapshot(f"untitled:/{n}/F", text) for n, text in enumerate(texts)
    }
    unit = buffers["untitled:/0/F"].unit
    called = call_at(unit, offset)
    return called and resolve(unit, called[1], Index().finder(buffers))


def in_method(statements, parameters=""):
    return f"class A {{ void f({parameters}) {{ {statements} }} }}"


REACHED = {
    "own": ["class A { void /*!*/g() {} void f() { $0g(); } }"],
    "this": ["class A { private void /*!*/g() {} void f() { this.$0g(); } }"],
    "super": ["class A extends T { void go() { super.$0go(); } }", PLAIN],
    "inherited": ["class A extends B { void f() { $0go(); } }", "class B extends T {}", PLAIN],
    "override": [
        in_method("b.$0go();", "B b"),
        "class B extends U { void /*!*/go() {} }",
        "class U { void go() {} }",
    ],
    "parameter": [in_method("t.$0go();", "T t"), PLAIN],
    "local hides field": ["class A { String t; void f() { T t = null; t.$0go(); } }", PLAIN],
    "field after a block": ["class A { T t; void f() { { String t; } t.$0go(); } }", PLAIN],
    "var": [in_method("var t = new T(); t.$0go();"), PLAIN],
    "for each": [in_method("for (var t : ts) t.$0go();", "java.util.List<T> ts"), PLAIN],
    "pattern": [in_method("if (o instanceof T t) t.$0go();", "Object o"), PLAIN],
    "cast and array": [in_method("((T[]) o)[0].$0go();", "Object o"), PLAIN],
    "chain": [in_method("b.make().$0go();", "B b"), "class B { T make() {} }", PLAIN],
    "generic": [in_method("b.get().$0go();", "Box<T> b"), "class Box<E> { E get() {} }", PLAIN],
    "bound": ["class A<E extends T> { void f(E e) { e.$0go(); } }", PLAIN],
    "record accessor": [in_method("r.t().$0go();", "R r"), "record R(T t) {}", PLAIN],
    "import": ["import lib.Tool;" + in_method("Tool.$0use(1);"), TOOL],
    "wildcard": ["import lib.*;" + in_method("Tool.$0use(1);"), TOOL],
    "static import": ["import static lib.Tool.use;" + in_method("$0use(1);"), TOOL],
    "static wildcard": ["import static lib.Tool.*;" + in_method("$0use(1);"), TOOL],
    "qualified": [in_method("lib.Tool.$0use(1);"), TOOL],
    "same package": ["package lib;" + in_method("Tool.$0use(1);"), TOOL],
    "nested": [in_method("new O.T().$0go();"), f"class O {{ {PLAIN} }}"],
    "outer": [
        "class A { void /*!*/g() {} Runnable r = new Runnable() { public void run() { $0g(); } }; }"
    ],
    "enum constant": ["enum A { X { void f() { $0g(); } }; private static void /*!*/g() {} }"],
    "new": [in_method("new $0B<>(1);"), "class B<E> { B() {} /*!*/B(int n) {} }"],
    "this(…)": ["class A { A() { $0this(1); } /*!*/A(int n) {} }"],
    "reference": [in_method("run(T::$0go);"), PLAIN],
    "arity": ["class A { void g() {} void /*!*/g(int n) {} void f() { $0g(unknown); } }"],
    "literal": ['class A { void g(int n) {} void /*!*/g(String s) {} void f() { $0g("a" + 1); } }'],
    "widening before boxing": [
        "class A { void g(Object o) {} void /*!*/g(long n) {} void f() { $0g(1); } }"
    ],
    "most specific": [
        "class A extends U { void g(Object o) {} void /*!*/g(U u) {} void f() { $0g(this); } }",
        "class U {}",
    ],
    "package-private overload": [
        "import p.T;" + in_method('t.$0go("x");', "T t"),
        "package p; class T { public void /*!*/go(Object o) {} void go(String s) {} }",
    ],
    "private field of a superclass": [
        "class A { T t; class C extends B { void f() { t.$0go(); } } }",
        "class B { private String t; }",
        PLAIN,
    ],
    "static method of an interface": [
        "class A { void /*!*/go() {} class C implements I { void f() { $0go(); } } }",
        "interface I { static void go() {} }",
    ],
    "varargs": ["class A { void g(int a) {} void /*!*/g(int... a) {} void f() { $0g(1, 2); } }"],
}

UNCERTAIN = {
    "unknown receiver": [in_method("x.$0go();"), PLAIN],
    "lambda parameter hides field": ["class A { T t; void f() { each(t -> t.$0go()); } }", PLAIN],
    "library class of the same name": ["import other.T;" + in_method("t.$0go();", "T t"), PLAIN],
    "not imported": [in_method("Tool.$0use(1);"), TOOL],
    "type variable": ["class A<T> { void f(T t) { t.$0go(); } }", PLAIN],
    "overloads": ["class A { void g(int n) {} void g(String s) {} void f() { $0g(unknown()); } }"],
    "overloaded reference": [
        "class A { void g(int n) {} void g() {} void f() { run(this::$0g); } }"
    ],
    "library supertype first": [
        "class A { void g() {} class B extends Lib { void f() { $0g(); } } }"
    ],
    "library overload": [
        "class A extends Lib { void g(String s) {} void f() { $0g(unknown()); } }"
    ],
    "library field first": [
        "class A { T t; class B extends Lib { void f() { t.$0go(); } } }",
        PLAIN,
    ],
    "two modules": [in_method("t.$0go();", "T t"), PLAIN, PLAIN],
    "private elsewhere": [in_method("t.$0go();", "T t"), "class T { private void go() {} }"],
    "type argument": [in_method("new B<$0T>();"), "class B<E> { B() {} }"],
    "reference with a library's overloads": [
        "class A extends Lib { void add(int a, int b) {} void f() { run(this::$0add); } }"
    ],
    "canonical constructor": [
        "record R(int x) { R(String s) { this(1); } void f() { new $0R(unknown()); } }"
    ],
    "unwritten accessor": [
        "record R(int x) implements N { void f() { $0x(); } } interface N { default int x() {} }"
    ],
    "two library types of one name": [
        "class A { void g(a.Date d) {} void g(b.Date d) {} void f(b.Date d) { $0g(d); } }"
    ],
    "generic overload": [
        "class A extends B { void g(String s) {} void f() { $0g(unknown()); } }",
        "class B { <T> void g(T t) {} }",
    ],
    "half an enum": ["{enum Sign{PLUS{{$0flip()}}"],
    "cycle": ["class A extends A { void f() { $0g(); } }"],
    "very long chain": ["class A { A g() { return " + "g()." * 3000 + "$0g(); } }"],
}


@pytest.mark.parametrize("files", REACHED.values(), ids=REACHED)
def test_reached(files):
    method = reach(*files).method
    assert method.source.data[: method.name_node.start_byte].endswith(b"/*!*/")


@pytest.mark.parametrize("files", UNCERTAIN.values(), ids=UNCERTAIN)
def test_uncertain(files):
    assert reach(*files) is None


@pytest.mark.parametrize(
    ("supertype", "annotation", "expected"),
    [
        ("interface I { /** Said. */ void go(); }", "", True),
        ("interface I { void go(); }", "@Override", False),
        ("interface I { /** Said. */ void go(int n); }", "", False),
        ("", "@Override", True),
    ],
)
def test_inherited_docs(supertype, annotation, expected):
    user = f"class A implements I {{ {annotation} void go() {{}} void f() {{ $0go(); }} }}"
    assert reach(user, supertype).inherits_doc == expected
