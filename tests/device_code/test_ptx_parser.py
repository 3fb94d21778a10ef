"""Any `asm` statement is rewritten, reported or left alone, and a rewrite keeps the round-trip laws."""

from itertools import pairwise

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from hipify import engine
from hipify.facts import SUPPORT_FOLDER, FileContext
from hipify.ptx import table, to_cpp, to_ptx
from hipify.settings import Settings

SCALARS = ["%0", "%1", "t", "%%r", "7", "-1", "0xffU", "0f3F800000", "1.5", "!p", "%%laneid", "(0xF0 & ~3)"]
OPERANDS = {
    "d": ["%0", "t", "%%r", "_"],
    "s": SCALARS,
    "a": ["[%1]", "[ t + 4 ]", "[%1+-8]", "[t+%0]"],
    "D": ["{%0}", "{%0, t}", "{_, t, %%r, %0}"],
    "S": ["{%1,0f3F800000}", "{t, 1, %%tid.x, %0}"],
    "p": ["%0|p", "t | p"],
    "0": ["0"],
}
GAPS = ["", " ", "\n    ", " /* c */ ", " // c\n", "\r\n\t"]
SCRAPS = [
    *'"\\{}[]():;,|@!%#\n ',
    "asm",
    ".reg",
    ".u32",
    "mov",
    "add.cc",
    "addc",
    "%0",
    "R",
    '"=r"(x)',
    "/*",
    "é",
]


def translate(data, reverse=False):
    return engine.translate(
        data, FileContext("a.cu", reverse=reverse, support_dir=SUPPORT_FOLDER), Settings()
    )


def check_laws(cuda):
    """Returns the codes that were reported."""
    hip = translate(cuda)
    back = translate(hip.data, reverse=True)
    codes = {each.code for each in hip.diagnostics}
    assert not {"internal-error", "ptx-irreversible"} & (codes | {each.code for each in back.diagnostics})
    assert translate(hip.data).data == hip.data
    assert translate(back.data).data == hip.data
    return codes


@st.composite
def instructions(draw):
    form = draw(st.sampled_from([form for form in table.forms().values() if "carry-in" not in form.flags]))
    modifiers = (
        draw(st.lists(st.sampled_from(form.modifiers), unique=True, max_size=3)) if form.modifiers else []
    )
    operands = [draw(st.sampled_from(OPERANDS[letter])) for letter in draw(st.sampled_from(form.operands))]
    return f"{draw(st.sampled_from(['', '@p ', '@!p ']))}{form.spelled(modifiers)} {', '.join(operands)};"


@st.composite
def statements(draw):
    text = (
        "{ .reg .pred p; .reg .b32 t, %%r;\n\t" + " ".join(draw(st.lists(instructions(), max_size=3))) + "}"
    )
    cuts = [0, *sorted(draw(st.lists(st.integers(0, len(text)), max_size=4))), len(text)]
    strings = ['"' + text[a:b].replace("\n", "\\n") + '"' for a, b in pairwise(cuts)]
    clobbers = draw(st.sampled_from([[], [":"], [":", '"memory"']]))
    tokens = [*strings, ":", '"=r"', "(x)", ":", '"r"(f(1, 2))', ",", '"l"(x)', *clobbers, ");"]
    return "asm volatile(" + "".join(draw(st.sampled_from(GAPS)) + token for token in tokens)


@settings(max_examples=150)
@given(statements(), st.booleans())
def test_any_layout_of_known_instructions_is_rewritten_on_the_same_lines(statement, in_macro):
    if in_macro:
        statement = statement.replace("// c", "").replace("\r", "").replace("\n", " \\\n")
    cuda = f"__device__ void f() {{\n{'#define M ' * in_macro}{statement}\n}}\n".encode()
    assert "ptx-rewritten" in check_laws(cuda)
    hip = translate(cuda).data
    assert b"asm" not in hip
    assert hip[hip.index(b"__device__") :].count(b"\n") == cuda.count(b"\n")


@settings(max_examples=200)
@given(instructions())
def test_an_instruction_comes_back_with_the_same_meaning(instruction):
    text = ".reg .pred p; .reg .b32 t, %%r; " + instruction
    cpp = [each.cpp.replace(to_cpp.CARRY, "_ops.carry") for each in to_cpp.translate(text, 2)]
    back = " ".join(map(to_ptx.statement, cpp))
    assert back.replace(" ", "") == text.replace(" ", "")


@settings(max_examples=300)
@given(st.lists(st.sampled_from(SCRAPS), max_size=12))
def test_scraps_never_break_the_rule(scraps):
    check_laws(f'__device__ void f() {{ asm("mov.u32 %0, 1;{"".join(scraps)}" : "=r"(x)); }}\n'.encode())


@pytest.mark.parametrize(
    "text",
    [
        "mov.u32 %0, %2;",
        "mov.u32 1, %0;",
        "mov.u32 %0, elsewhere;",
        "{ .reg .b32 t; } mov.u32 %0, t;",
        "mov.u32 %0, 1); abort(;",
        "mov.u64 %0, -0x80000000;",
        "mov.u32 %0, %1",
        "{ mov.u32 %0, %1;",
        "}",
        "add.u32 %0, %1;",
        "prmt.b32.f4e %0, %1, %1, 0;",
        "vadd.u32.u32.u32 %0, %1.b0, %1;",
        "cvt.rs.f16.f32 %0, %1;",
        "ld.local.u32 %0, [%1];",
        "ld.param.u32 %0, [%1];",
        "bar.sync %0;",
        ".shared .b32 tile[4];",
    ],
)
def test_what_has_no_exact_helper_is_refused(text):
    with pytest.raises(to_cpp.UnsupportedError):
        to_cpp.translate(text, 2)


def test_edited_statement_is_reported_and_kept_on_the_way_back():
    hip = b"__device__ void f() { HIPIFY_PTX((_ops[0] += 1;), _ptx::update_r(x)); }\n"
    back = translate(hip, reverse=True)
    assert [each.code for each in back.diagnostics] == ["ptx-irreversible"]
    assert back.data == hip


@pytest.mark.parametrize(
    "definitions",
    [
        '#ifndef ADD\n#define ADD "add.u32"\n#endif',
        '#ifdef SIGNED\n#define ADD "add.sat.s32"\n#else\n#define ADD "add.u32"\n#endif',
        '#define ADD "add.u32"\n#ifdef DOWN\n#undef ADD\n#define ADD "sub.u32"\n#endif',
    ],
)
def test_macro_whose_string_is_uncertain_has_each_translated(definitions):
    cuda = definitions + '\n__device__ void f() { asm(ADD " %0, %0, 1;" : "+r"(x)); }\n'
    assert check_laws(cuda.encode()) == {"ptx-rewritten"}
    assert translate(cuda.encode()).data.count(b"if (_choice") == definitions.count("#define")


@pytest.mark.parametrize(
    "text",
    [
        '__device__ void f() { asm(ADD " %0, %0, 1;" : "+r"(x)); }',
        '#define ADD(T) asm("add." #T " %0, %0, 1;" : "+r"(x))\n__device__ void f() { ADD(u32); ADD(q7); }',
        '#define ADD(how) asm("add.u32" how " %0, %0, 1;" : "+r"(x))\nvoid f() { ADD(""); ADD(OTHER); }',
    ],
)
def test_text_with_an_unknown_piece_is_reported(text):
    assert [each.code for each in translate(text.encode()).diagnostics] == ["ptx-unsupported"]
