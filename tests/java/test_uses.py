import pytest

from javagist.java.resolution.units import Unit
from javagist.java.resolution.uses import resolve_use, use_at
from javagist.java.syntax import parse
from tests.support import marked

OTHER = b"""package b;
public class Box { public static int limit; public int size; public enum Side { LEFT } }
@interface Mark { int size(); }"""


def reached(members, imports=""):
    data, offset = marked(f"package b; {imports} class A {{ int count, size; {members} }}")
    unit, other = Unit(parse(data), "A"), Unit(parse(OTHER), "Box")

    def find(package, name, _):
        return other.types.get(name) if package == "b" else None

    name = use_at(unit, offset)
    used = name and resolve_use(unit, name, find)
    return used and f"{used.declaration.owner}.{used.declaration.name}"


@pytest.mark.parametrize(
    ("members", "expected"),
    [
        ("$0Box box;", ".Box"),
        ("java.util.List<$0Box> all;", ".Box"),
        ("Box.$0Side side;", "Box.Side"),
        ("$0Box.Side side;", ".Box"),
        ("b.$0Box box;", ".Box"),
        ("@$0Mark int a;", ".Mark"),
        ("Object o = new $0Box();", ".Box"),
        ("int f() { return $0Box.limit; }", ".Box"),
        ("int f() { return Box.$0limit; }", "Box.limit"),
        ("int f(Box box) { return box.$0size; }", "Box.size"),
        ("int f() { return $0count; }", "A.count"),
        ("int f(int count) { return this.$0count; }", "A.count"),
        ("Object o = Box.Side.$0LEFT;", "Side.LEFT"),
        ("void f(Box.Side s) { switch (s) { case $0LEFT: } }", "Side.LEFT"),
        ("int f(int count) { return $0count; }", None),
        ("void f() { int $0count = 1; }", None),
        ("void f() { g($0count -> 1); }", None),
        ("void f() { $0count(); }", None),
        ("void f() { $0count: while (true) {} }", None),
        ("void f(Box box) { g($0box); }", None),
        ("int f(Unknown u) { return u.$0count; }", None),
        ("int f(Object o) { return o instanceof Integer count ? $0count : 0; }", None),
        ("@Mark($0size = 1) int a;", None),
        ("<T extends Box> $0T f() {}", None),
        ("$0String s;", None),
    ],
)
def test_what_a_name_stands_for(members, expected):
    assert reached(members) == expected


def test_imports():
    assert reached("", "import b.$0Box;") == ".Box"
    assert reached("int a = $0limit;", "import static b.Box.limit;") == "Box.limit"
