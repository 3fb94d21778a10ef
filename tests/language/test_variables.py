"""The declared type of a name, read from the text. `@` marks the use that is asked about."""

import pytest

from hipify.cpp.source import Source
from hipify.rules.language.constants import constant_value
from hipify.rules.language.variables import variable_at


def declared(text):
    variable = variable_at(Source(text.replace("@", "").encode()), text.index("@"))
    return variable and (variable.type.decode(), variable.depth)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("void f() { static const unsigned int a = 1; g(@a); }", ("unsigned int", 0)),
        ("void f() { int *a = g(1, 2), b, c[3]; @b = 1; }", ("int", 0)),
        ("void f() { int *a = g(1, 2), b, *c[3]; @c; }", ("int", 2)),
        ("void f() { float4 a{1}, b = {2}, c; @c; }", ("float4", 0)),
        ("void f(int n, const float* __restrict__ p) { @p; }", ("float", 1)),
        ("void f(std::map<int, float>& m) { @m; }", ("std::map<int, float>", 0)),
        ("void f() { for (size_t i = 0; i < 4; ++i) { g(@i); } }", ("size_t", 0)),
        ("void f() { g([&](double x) { return @x; }); }", ("double", 0)),
        ("struct S { public: dim3 d; void f() { @d; } };", ("dim3", 0)),
        ("int a; void f() { { float a; } @a; }", ("int", 0)),
        ("int b; void f() { g(a * b); h({a * b, 1}); return a * b; @b; }", ("int", 0)),
        ("int b; void f() { out << a >> b; x = 1, b = 2; @b; }", ("int", 0)),
        ("void f(int a) {} void g() { @a; }", None),
        ("void f(int a) { s.@a; }", None),
    ],
)
def test_nearest_declaration_in_view(text, expected):
    assert declared(text) == expected


@pytest.mark.parametrize(
    ("expression", "expected"),
    [
        ("TILE * 2", 5),  # The macro has no parentheses.
        ("rows << 1u", 24),
        ("sizeof(double2) * 0x10", 256),
        ("-1", -1),
        ("changing", None),
        ("TWICE", None),
        ("LOOP", None),
        ("1 / 0", None),
    ],
)
def test_constant_value(expression, expected):
    text = b"""
        #define TILE 1 + 2
        #define LOOP LOOP + LOOP
        #if A
        #define TWICE 1
        #else
        #define TWICE 2
        #endif
        constexpr int rows = (TILE) * 4;
        int changing = 3;
    """
    assert constant_value(Source(text), expression.encode()) == expected
