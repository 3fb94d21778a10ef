import pytest

from hipify import translate_source
from hipify.cpp.conditions import evaluate
from hipify.cpp.model import Model
from hipify.cpp.source import Source
from hipify.edits import Edit, OverlapError, splice, wrapping
from hipify.settings import Settings


@pytest.mark.parametrize(
    ("text", "words"),
    [
        (b"a // b\nc", b"a c"),
        (b"a // b \\\r\n b\r\nc", b"a c"),
        (b"a // b\rc", b"a c"),
        (b"a /* b */ c /* b", b"a c"),
        (b'a "b \\" b" c', b"a c"),
        (b'a "b\nc', b"a c"),
        (b'R"x(b)" b)x" c', b"R c"),
        (b'FOR"(" c ")"', b"FOR c"),
        (b'u8R"(b', b"u8R"),
        (b"1'0 c 2'0", b"0 1 2 c"),
        (b"case'b': u8'b'", b"case u8"),
        (b"#include <b/b.h>\n#error don't b\nc", b"c error include"),
    ],
)
def test_only_code_is_left(text, words):
    source = Source(text)
    assert source.words == set(words.split())
    assert len(source.code) == len(text)


def test_a_large_file_has_the_same_words_without_its_numbers():
    source = Source(b"first " + b"123456, " * 300_000 + b"last")
    assert source.words == {b"first", b"last"}


@pytest.mark.parametrize("ending", [b"\n", b"\r\n", b"\r"])
def test_positions_count_every_kind_of_line_end(ending):
    text = b"/* a" + ending + b"*/" + ending + b"  b"
    assert Source(text).position(text.index(b"b")) == (3, 3)


@pytest.mark.parametrize(
    ("text", "arguments"),
    [
        (b"f()", []),
        (b"f<int, 2>(a, g(b, c), {d, e})", [b"a", b"g(b, c)", b"{d, e}"]),
        (b"f(k<float, 4>, 1)", [b"k<float, 4>", b"1"]),
        (b"f(a < b, c > d)", [b"a < b", b"c > d"]),
        (b'f(",", /* , */ x)', [b'","', b"x"]),
    ],
)
def test_arguments(text, arguments):
    text = b"void g() { %s; }" % text
    call = Model(Source(text), Settings()).syntax.call(text.index(b"f"))
    assert [text[start:end] for start, end in call.arguments] == arguments


@pytest.mark.parametrize(
    ("head", "scope"),
    [
        (b"namespace a::b", (b"a", b"b")),
        (b'extern "C"', ()),
        (b"template <class T> struct __align__(8) Box : Base<T>", (b"Box",)),
        (b"class API Box final", (b"Box",)),
        (b"template <class T> void Box<T>::fill(struct Job job) const", None),
        (b"struct Job* next(int a)", None),
        (b"auto f = [&]", None),
    ],
)
def test_scopes(head, scope):
    (found,) = Model(Source(head + b" { int x; };"), Settings()).declarations(b"x")
    assert (None if found.local else found.scope) == scope


def test_arms_that_open_the_same_block_count_once():
    text = b"#if A\nvoid f(int) {\n#else\nvoid f() {\n#endif\n}\nint x;"
    assert Model(Source(text), Settings()).function_at(text.index(b"x")) is None


@pytest.mark.parametrize(
    ("text", "kind"),
    [
        (b"int a, name = 1;", "variable"),
        (b"void (*name)(int);", "variable"),
        (b"static T* name(int a) {}", "function"),
        (b"typedef int name;", "alias"),
        (b"struct name {};", "class"),
        (b"enum { a, name };", "enumerator"),
        (b"#define name 1", "macro"),
        (b"struct name;", None),
        (b"void f() { return name(1); }", None),
        (b"void f() { g(a, name); }", None),
        (b"void f() { x = a & name; }", None),
        (b"#if A\n#endif\nname(a);", None),
    ],
)
def test_declarations(text, kind):
    found = Model(Source(text), Settings()).declarations(b"name")
    assert [each.kind for each in found] == [kind] * bool(kind)


@pytest.mark.parametrize("call", ["CHECKED cudaFree(a);", "CHECKED\n cudaMemset(*p, 0, 4);"])
def test_a_call_after_a_macro_with_no_semicolon_is_no_declaration(call):
    assert call.replace("cuda", "hip") in translate_source(f"void f() {{ {call} }}").code


@pytest.mark.parametrize(
    ("condition", "value"),
    [
        (b"A >= 700 && !defined(U)", True),
        (b"(A / 100) * 2 == 14L", True),
        (b"U > 1 || defined U", False),
        (b"UNKNOWN && A < 0x10", False),
        (b"UNKNOWN || A", True),
        (b"UNKNOWN && A", None),
        (b"F(1) > 2", None),
        (b"A / 0", None),
        (b"(A", None),
        (b"(" * 300, None),
    ],
)
def test_conditions(condition, value):
    assert evaluate(condition, {b"A": 700, b"U": None}) is value


def test_wrappings_nest_and_neighbours_stay_apart():
    edits = [
        *wrapping(0, 1, b"(", b")"),
        *wrapping(1, 2, b"<", b">"),
        *wrapping(0, 2, b"[", b"]"),
        Edit(0, 1, b"x"),
    ]
    assert splice(b"ab", edits) == b"[(x)<b>]"


def test_overlapping_edits_are_refused():
    with pytest.raises(OverlapError):
        splice(b"abc", [Edit(0, 2, b""), Edit(1, 3, b"")])
