"""Where a file is cut for the parser. `|` marks each cut."""

import pytest

from hipify import Settings
from hipify.cpp.model import Model
from hipify.cpp.parts import Parts
from hipify.cpp.source import Source

CUTS = [
    "int a;| void f() { g(); }| int b;",
    "struct S { int m; void f() {} } s, *p;| enum E { A } e;",
    "struct ALIGNED(16) S { int m; } s;| int b;",
    "auto f = [](int x) { return x; };| int b[] = {1, 2};",
    "S::S() : a{1}, b(2) {}| S::~S() {}| int c;",
    "void f() try {} catch (...) {}| int b;",
    "namespace a::b {| int x;| inline namespace v {| int y;| }| }| int z;",
    'extern " " {| int f();| }| int z;',
    "for (i = 0; i < n; ++i) a();| if (x) b(); else { c(); } d();",
    "void f() { if (a) { g(); } int b; int c;",
]


@pytest.mark.parametrize("marked", CUTS)
def test_cuts(marked):
    text = marked.replace("|", "").encode()
    assert [text[part.start : part.end].decode() for part in Parts(text).all] == marked.split("|")


def test_a_part_keeps_its_namespaces_and_is_parsed_alone():
    text = b"namespace a { int before; namespace b { void f() { )( } int x; } int after; }"
    model = Model(Source(text, "a.cu"), Settings())
    (declared,) = model.lookup(text.index(b"x;"))
    assert declared.scope == (b"a", b"b")
    assert not model.syntax.root(declared.offset).has_error
    assert model.lookup(text.index(b"after"))[0].scope == (b"a",)
