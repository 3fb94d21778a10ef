"""Probes for the instructions of mappings/ptx/, each with the modifiers that change its result."""

import re

from hipify.ptx.table import forms
from tests.device_code.probe import Probe

TYPE = r"pred|[bsu](?:8|16|32|64)|b?f16(?:x2)?|f32|f64"
CONSTRAINTS = {
    8: ("h", "unsigned short"),
    16: ("h", "unsigned short"),
    32: ("r", "unsigned"),
    64: ("l", "Word"),
}
INPUTS = {
    "f32": "f",
    "f64": "d",
    "f16": "h",
    "f16x2": "h",
    "bf16": "b",
    "bf16x2": "b",
    "count": "n",
    "moderate": "m",
}
# The operands, the result first, of the instructions where they are not all of the type T in the name.
OPERANDS = {
    "popc|clz|bfind": "u32 T",
    "shl|shr": "T T count",
    "bfe": "T T count count",
    "bfi": "T T T count count",
    "shf": "T T T count",
    "bmsk": "T count count",
    "vshl|vshr": "T T count T",
    "selp": "T T T pred",
    "setp": "pred T T pred",
    "set": "u32 T T pred",
}
DIRECTIONS = ["rn", "rz", "rm", "rp"]
RELATIONS = {
    "b": ["eq", "ne"],
    "s": ["eq", "ne", "lt", "le", "gt", "ge", "lt.and", "ge.or", "ne.xor"],
    "u": ["lt", "lo", "ls", "hi", "hs"],
    "f": ["eq", "ne", "lt", "le", "gt", "ge", "equ", "neu", "ltu", "leu", "gtu", "geu", "num", "nan"],
}
FILL = "*cell = Cell{{in.i[0], in.i[1], in.i[2], in.i[3]}};"
WHOLE_CELL = "mixed(mixed(cell->word[0], cell->word[1]), mixed(cell->word[2], cell->word[3]))"
FOUR = '"=r"(x), "=r"(y) : "r"(unsigned(in.i[0])), "r"(unsigned(in.i[1]))'
# tests/matrix has the probes of these, and small_float_probes.py those of the next.
MATRIX_HEADERS = ("ptx_mma.h", "ptx_matrix_moves.h")
SMALL_FLOAT_HEADERS = ("ptx_small_floats.h", "ptx_half_compare.h", "ptx_half_atomics.h", "ptx_hints.h")
ELSEWHERE = ("ptx_thread.h", "ptx_warp.h", *MATRIX_HEADERS, *SMALL_FLOAT_HEADERS)
# Each sets x and y, from %2 and %3.
STATEMENTS = [
    *(
        f"lop3.b32 %0, %2, %3, 0x12345678, {table}; mov.u32 %1, 0;"
        for table in ("0xCA", "0x96", "0xE8", "0x01")
    ),
    "lop3.b32 %0, %2, %3, %2, (0xF0 & 0xCC) ^ 0xAA; mov.u32 %1, WARP_SZ;",
    "{ .reg .u32 b, o; .reg .s32 k; and.b32 b, %3, 31; shr.s32 k, %3, 29; fns.b32 %0, %2, b, k;"
    " mov.u32 %1, -1; }",
    "{ .reg .b16 l, h; mov.b32 {l, h}, %2; mov.b32 %0, {h, l}; mov.b32 {_, h}, %3; cvt.u32.u16 %1, h; }",
    "{ .reg .b64 w; mov.b64 w, {%2, %3}; shl.b64 w, w, 7; mov.b64 {%0, %1}, w; }",
    "{ .reg .b8 b<4>; mov.b32 {b0, b1, b2, b3}, %2; mov.b32 %0, {b3, b0, b1, b2}; mov.b32 %1, 0f3F800000; }",
    "{ .reg .pred p, q; setp.lt.s32 p|q, %2, %3; mov.u32 %0, 1; @p mov.u32 %0, %3; mov.u32 %1, 2;"
    " @!q not.b32 %1, %2; }",
    "{ .reg .pred p, q; setp.lt.u32 p, %2, 9; setp.lt.or.s32 p|q, %2, %3, !p; selp.u32 %0, 1, 2, p;"
    " selp.u32 %1, 3, 4, q; }",
    "{ .reg .f32 t; cvt.rn.f32.s32 t, %2; mul.rn.f32 %0, t, 0.1; fma.rn.f32 %1, t, 0fBF000000, -2.5; }",
    "add.cc.u32 %0, %2, %3; subc.u32 %1, 0, 0;",
    "sub.cc.u32 %0, %2, %3; addc.u32 %1, 0, 0;",
    "bfe.u32 %0, %2, 4, 32; bfi.b32 %1, %2, %3, 28, 8;",
]


def probes():
    for form in forms().values():
        opcode = form.helper.partition("_")[0]
        if form.support == "ptx_memory.h":
            yield from _memory(form, opcode)
        elif form.support not in ELSEWHERE and opcode not in ("lop3", "fns"):
            for modifiers in _modifiers(form, opcode, _types(form)):
                yield _arithmetic(form, opcode, modifiers)
    for text in STATEMENTS:
        yield Probe(text, f'unsigned x, y; asm("{text}" : {FOUR}); return Word(x) << 32 | y;')
    chain = 'asm volatile("{}.u32 %0, %0, %1;" : "+r"({}) : "r"(unsigned(in.i[{}])));'
    steps = [chain.format(*step) for step in (("add.cc", "x", 2), ("addc.cc", "y", 3), ("addc", "x", 3))]
    yield Probe(
        "carry between statements",
        f"unsigned x = in.i[0], y = in.i[1]; {' '.join(steps)} return mixed(x, y);",
    )
    yield from _copies()


def warp_probes():
    for form in (
        form for form in forms().values() if form.support == "ptx_warp.h" and ".sync." in form.pattern
    ):
        name, members = form.pattern, "0xffffffff"
        if name.startswith("shfl"):
            texts = [
                f"{name} %0|p, %2, %3, {limits}, {members}; selp.u32 %1, 1, 0, p;"
                for limits in (0, 31, 0x181F, 0x1000, 9)
            ]
        elif name.startswith("vote"):
            result = "p" if name.endswith("pred") else "%0"
            vote = f"mov.u32 %0, 0; {name} {result}, p, {members}; selp.u32 %1, 1, 0, p;"
            texts = [
                f"setp.{test}; {vote}" for test in ("lt.u32 p, %2, %3", "ne.u32 p, %2, 1", "eq.u32 p, %2, 1")
            ]
        else:
            source = "w" if name.endswith("b64") else "%2"
            texts = [f"mov.b64 w, {{%2, 0}}; {name} %0, {source}, {members}; mov.u32 %1, 0;"]
        yield from (_warp_probe(text) for text in texts)
    for register in ("laneid", *(f"lanemask_{which}" for which in ("eq", "lt", "le", "gt", "ge"))):
        yield _warp_probe(f"mov.u32 %0, %%{register}; bar.warp.sync 0xffffffff; activemask.b32 %1;")


def _warp_probe(text):
    statement = f'asm volatile("{{ .reg .pred p; .reg .b64 w; {text} }}" : {FOUR});'
    return Probe(text, f"unsigned x, y; {statement} return Word(x) << 32 | y;")


def _types(form):
    return [word for word in form.spelled([]).split(".") if re.fullmatch(TYPE, word)]


def _width(kind):
    return (
        32 if kind.endswith("x2") or kind in ("count", "moderate", "pred") else int(re.sub(r"\D", "", kind))
    )


def _modifiers(form, opcode, types):
    """Lists that ptxas accepts, each joined by dots."""
    kind = types[-1]
    if opcode == "cvt":
        return _conversions(*types)
    if opcode in ("setp", "set"):
        return RELATIONS[kind[0]][:: 1 if opcode == "setp" and _width(kind) == 32 else 4]
    if form.support == "ptx_video.h" and form.modifiers:
        if "clamp" in form.modifiers:
            return ["clamp", "wrap", "wrap.add"]
        return ["", *form.modifiers]
    if "rz" in form.modifiers:
        extras = ["rn.ftz", "rm.ftz", *["rn.sat"] * ("sat" in form.modifiers)] if kind == "f32" else []
        return DIRECTIONS + extras
    if "rn" in form.modifiers:
        return ["rn", *["rn.sat"] * (kind[0] == "f"), *["rn.relu"] * (opcode == "fma")]
    if opcode == "ex2" and kind.startswith(("f16", "bf16")):
        return ["ftz" * (kind[0] == "b")]
    return [
        "",
        *(each for each in form.modifiers if kind not in ("f64",) and (each != "sat" or kind == "s32")),
    ]


def _conversions(target, source):
    from_float, to_float = (kind[0] in "fb" for kind in (source, target))
    if "bf16" in (source, target) and "8" in source + target:
        return []
    if target.endswith("x2"):
        return ["rn", "rz", "rn.relu"]
    if not from_float and not to_float:
        fits = _width(target) >= _width(source) + (source[0] != target[0]) and source[0] + target[0] != "su"
        return ["", *["sat"] * (not fits)]
    if not to_float or source == target:
        whole = [f"{direction}i" for direction in DIRECTIONS] if _width(target) >= 32 or to_float else ["rni"]
        return whole + ["rpi.ftz"] * (source == "f32") + ["sat"] * (to_float and source != "bf16")
    if from_float and _width(target) > _width(source):
        return [""]
    extras = ["rn.relu", *["rn.sat", "rp.ftz"] * (target == "f16")] if source == "f32" else []
    return (DIRECTIONS if _width(source) >= 32 else ["rn", "rm"]) + extras


def _operand_types(form, opcode, modifiers):
    types = _types(form)
    kind = types[-1]
    if opcode == "cvt":
        return [*types, *[kind] * types[0].endswith("x2")]
    combines = re.search(r"(and|or|add|min|max)$", modifiers)
    count = len(form.operands[0]) + bool(combines and len(form.operands) > 1)
    listed = next((text for names, text in OPERANDS.items() if opcode in names.split("|")), "T T T T")
    operands = listed.replace("T", kind).split()[:count]
    if "wide" in form.helper:
        operands[::3] = [f"{kind[0]}{2 * _width(kind)}"] * len(operands[::3])
    if opcode in ("sin", "cos") or "div_approx" in form.helper or "div_full" in form.helper:
        operands[1:] = ["moderate"] * (count - 1)
    return operands


def _arithmetic(form, opcode, modifiers):
    name = form.spelled(modifiers.split(".") if modifiers else [])
    result, *sources = _operand_types(form, opcode, modifiers)
    before, after, operands, inputs = [], [], ["%0"], []
    for index, kind in enumerate(sources):
        letter, cpp = CONSTRAINTS[_width(kind)]
        inputs.append(
            f'"{letter}"(({cpp})in.{INPUTS.get(kind, "i")}[{index % 2 if kind == "count" else index}])'
        )
        operands.append(f"p{index + 1}" if kind == "pred" else f"%{index + 2}")
        before += [f"setp.lt.s32 p{index + 1}, %{index + 2}, 0;"] * (kind == "pred")
    if result == "pred":
        operands[0] = "p0"
        after.append("selp.u32 %0, 1, 0, p0;")
    if form.flags and form.flags[0].startswith("carry"):
        family = "sub" if opcode.startswith("sub") else "add"
        before.append(f"{family}.cc.u32 %1, %1, 0x80000000;")
        after.append(f"{family}c.u32 %1, 0, 0;")
    text = " ".join(["{ .reg .pred p<4>;", *before, f"{name} {', '.join(operands)};", *after, "}"])
    letter, cpp = CONSTRAINTS[_width(result)]
    asm = f'{cpp} x; unsigned c = in.i[3]; asm("{text}" : "={letter}"(x), "+r"(c) : {", ".join(inputs)});'
    kind = result if result in INPUTS else ""
    tolerance = {"f32": 2**-10 if opcode == "tanh" else 2**-19, "f64": 2**-48}.get(kind, 2**-6)
    body = f"{asm} return {'mixed(x, c)' if after and result != 'pred' else 'x'};"
    return Probe(name, body, kind, tolerance * ("approximate" in form.flags))


def _memory(form, opcode):
    if opcode not in ("ld", "st", "atom", "red"):
        return
    kind = _types(form)[-1]
    letter, cpp = CONSTRAINTS[_width(kind)]
    variants = {"ld": ["global", "acquire.gpu", "volatile"], "st": ["global", "release.sys"]}
    for modifiers in variants.get(opcode, ["global" if kind[0] == "u" else "release.gpu"]):
        name = form.spelled(modifiers.split("."))
        operands = {"ld": "%0, [%1+8]", "st": "[%1+8], %2", "red": "[%1+8], %2"}.get(opcode, "%0, [%1+8], %2")
        # Atomics on floats flush subnormals on NVIDIA's GPUs, and NaNs differ, so these take moderate values.
        is_real = opcode in ("atom", "red") and kind[0] == "f"
        values = ["in.m[0]", "in.m[1]"] if is_real else ["in.i[1]", "in.i[0]"]
        values = (
            [f"word(double(as<float>({each})))" for each in values] if is_real and kind == "f64" else values
        )
        text = f"{name} {operands}{', 5' * ('cas' in name)};"
        asm = (
            f'asm volatile("{text}" : "+{letter}"(x) : "l"(cell), "{letter}"(({cpp}){values[1]}) : "memory");'
        )
        start = f'{FILL} cell->word[1] = {values[0]}; {cpp} x = 0; asm volatile("" ::: "memory");'
        yield Probe(name, f"{start} {asm} return mixed(x, cell->word[1]);")


def _copies():
    outputs = '"=r"(x), "=r"(y) : "l"(cell), "l"(shared), "r"(unsigned(in.n[0] % 17)) : "memory"'
    for text in (
        "ld.global.v4.b32 {%0, t, %1, u}, [%2+16]; st.volatile.v2.b32 [%2], {u, t};",
        "ld.global.cg.v2.u32 {%0, %1}, [%2]; membar.gl; st.global.v4.u32 [%2+16], {%1, %0, 7, %1};",
        "cvta.to.global.u64 a, %2; ld.global.s8 %0, [a+1]; cvta.global.u64 a, a; ld.u16 %1, [a+2];"
        " fence.sc.gpu;",
        "cvta.to.shared.u64 a, %3; st.shared.u32 [a], %4; atom.shared.add.u32 %0, [a], 3;"
        " cvta.shared.u64 a, a;"
        " ld.u32 %1, [a]; prefetch.global.L2 [%2];",
        "cvta.to.shared.u64 a, %3; cp.async.ca.shared.global [a], [%2], 16, %4; cp.async.commit_group;"
        " cp.async.wait_group 0; ld.shared.u32 %0, [a]; cp.async.wait_all; ld.shared.u32 %1, [a+12];",
        ".reg .pred p; setp.gt.u32 p, %4, 8; cvta.to.shared.u64 a, %3;"
        " cp.async.ca.shared.global [a], [%2], 16, p;"
        " cp.async.wait_all; ld.shared.u32 %0, [a]; ld.shared.u32 %1, [a+12];",
    ):
        asm = f'asm volatile("{{ .reg .b32 t, u; .reg .u64 a; {text} }}" : {outputs});'
        yield Probe(
            text, f"{FILL} SHARED_CELL(shared); unsigned x, y; {asm} return mixed(mixed(x, y), {WHOLE_CELL});"
        )
