"""Probes for PTX on fp8, fp4 and pairs of halves, for its cache policies, and for e8m0."""

from hipify.ptx.table import forms
from tests.device_code.probe import Probe
from tests.device_code.ptx_probes import FILL, RELATIONS, WHOLE_CELL

HEADERS = ("cuda_fp8.h", "cuda_fp4.h")
# The floats of a row are mostly far beyond fp8's range. Its halves are not.
FLOATS = {
    "floats": ("as<float>(in.f[0])", "as<float>(in.f[1])"),
    "halves": ("float(as<__half>(in.h[0]))", "float(as<__half>(in.h[1]))"),
    "eighths": ("int(in.i[0] % 129 - 64) / 8.0f", "int(in.i[1] % 129 - 64) / 8.0f"),
}


def probes():
    yield from _conversions()
    yield from _fp4()
    for form in forms().values():
        if form.support == "ptx_half_compare.h":
            yield from (_comparison(form, relation) for relation in [*RELATIONS["f"][::3], "le.and"])
        elif form.support == "ptx_half_atomics.h":
            yield _atomic(form)
    yield from _hints()
    scale = "__nv_fp8_e8m0 x; x.__x = in.i[0];"
    for kind, letter in (("float", "f"), ("double", "d"), ("__half", "h"), ("__nv_bfloat16", "b")):
        result = {"f": "f32", "d": "f64", "h": "f16", "b": "bf16"}[letter]
        yield Probe(f"e8m0 of {kind}", f"return __nv_fp8_e8m0(as<{kind}>(in.{letter}[0])).__x;")
        yield Probe(f"e8m0 as {kind}", f"{scale} return word(({kind})x);", result)
    pair = "const __nv_bfloat162_raw x = __nv_cvt_e8m0x2_to_bf162raw(in.i[0]); return x.x | Word(x.y) << 16;"
    yield Probe("__nv_cvt_e8m0x2_to_bf162raw", pair, "bf16x2")


def _single(name, result, *sources, kind="", label=""):
    """`sources` are constraints with their operands."""
    operands = ", ".join(f"%{index}" for index in range(len(sources) + 1))
    cpp = "unsigned short" if result == "h" else "unsigned"
    body = f'{cpp} x; asm("{name} {operands};" : "={result}"(x) : {", ".join(sources)}); return x;'
    return Probe(f"{name} {label}".strip(), body, kind)


def _conversions():
    for relu in ("", ".relu"):
        for small in ("e4m3x2", "e5m2x2"):
            for label, pair in FLOATS.items():
                yield _single(
                    f"cvt.rn.satfinite{relu}.{small}.f32", "h", *(f'"f"({x})' for x in pair), label=label
                )
            yield _single(f"cvt.rn.satfinite{relu}.{small}.f16x2", "h", '"r"(unsigned(in.h[0]))')
            yield _single(f"cvt.rn{relu}.f16x2.{small}", "r", '"h"((unsigned short)in.i[0])', kind="f16x2")
    for kind in ("f16", "bf16"):
        floats = [f'"f"({x})' for x in FLOATS["floats"]]
        yield _single(f"cvt.rn.satfinite.{kind}.f32", "h", floats[0], kind=kind)
        yield _single(f"cvt.rn.satfinite.{kind}x2.f32", "r", *floats, kind=f"{kind}x2")


def _fp4():
    """The GPU that records lacks these instructions, so it runs CUDA's functions that stand for them."""

    def either(name, function, text, operands, kind=""):
        asm = f'unsigned x; asm("{{ .reg .b8 t; {text} }}" : "=r"(x) : {operands}); return x;'
        return Probe(name, f"\n#if __CUDA_ARCH__ == 900\nreturn {function};\n#else\n{asm}\n#endif\n", kind)

    packed = "mov.b32 %0, {t, t, t, t};"
    for label, (high, low) in FLOATS.items():
        function = (
            f"0x01010101u * __nv_cvt_float2_to_fp4x2(make_float2({low}, {high}), __NV_E2M1, cudaRoundNearest)"
        )
        text = f"cvt.rn.satfinite.e2m1x2.f32 t, %1, %2; {packed}"
        yield either(f"to e2m1x2 {label}", function, text, f'"f"({high}), "f"({low})')
    function = "0x01010101u * __nv_cvt_halfraw2_to_fp4x2(as<__half2>(in.h[0]), __NV_E2M1, cudaRoundNearest)"
    text = f"cvt.rn.satfinite.e2m1x2.f16x2 t, %1; {packed}"
    yield either("to e2m1x2 from pairs", function, text, '"r"(unsigned(in.h[0]))')
    function = "word(__half2(__nv_cvt_fp4x2_to_halfraw2(in.i[0], __NV_E2M1)))"
    text = "mov.b32 {t, _, _, _}, %1; cvt.rn.f16x2.e2m1x2 %0, t;"
    yield either("from e2m1x2", function, text, '"r"(unsigned(in.i[0]))', "f16x2")


def _narrow(kind, index):
    value = f"in.{'b' if kind[0] == 'b' else 'h'}[{index}]"
    return f'"r"(unsigned({value}))' if kind.endswith("x2") else f'"h"((unsigned short){value})'


def _comparison(form, relation):
    name, (*_, result, kind) = form.spelled(relation.split(".")), form.helper.split("_")
    sources = f"%1, %2{', r' * ('.' in relation)}"
    if result == "setp":
        targets = "p|q" if kind.endswith("x2") else "p"
        text = f"mov.pred q, r; {name} {targets}, {sources}; selp.u32 %0, 1, 0, p; @q add.u32 %0, %0, 2;"
    elif result.endswith("16"):
        text = f".reg .b16 t; {name} t, {sources}; cvt.u32.u16 %0, t;"
    else:
        text = f"{name} %0, {sources};"
    inputs = f'{_narrow(kind, 0)}, {_narrow(kind, 1)}, "r"(int(in.i[0]))'
    asm = f'asm("{{ .reg .pred p, q, r; setp.lt.s32 r, %3, 0; {text} }}" : "=&r"(x) : {inputs});'
    return Probe(name, f"unsigned x; {asm} return x;")


def _atomic(form):
    name, kind = form.spelled(["global"]), form.helper.rpartition("_")[2]
    letter, cpp = ("r", "unsigned") if kind.endswith("x2") else ("h", "unsigned short")
    place = f"{cpp}* place = ({cpp}*)cell + 1; *place = in.{'b' if kind[0] == 'b' else 'h'}[0];"
    text = f"{name} {'%0, ' * name.startswith('atom')}[%1], %2;"
    operands = f'"+{letter}"(x) : "l"(place), {_narrow(kind, 1)} : "memory"'
    asm = f'{cpp} x = *place; asm volatile("{text}" : {operands});'
    result = f"x == ({cpp})in.{'b' if kind[0] == 'b' else 'h'}[0] ? *(volatile {cpp}*)place : 1"
    return Probe(name, f"{place} {asm} return {result};", kind)


def _hints():
    operands = '"=&r"(x), "=&r"(y) : "l"(cell), "l"(shared), "r"(unsigned(in.n[0] % 17)) : "memory"'
    read = "cp.async.wait_all; ld.shared.u32 %0, [a]; ld.shared.u32 %1, [a+12];"
    copy = "cp.async.ca.shared.global.L2::cache_hint [a], [%2], 16"
    for text in (
        "ld.global.L2::cache_hint.u32 %0, [%2], c; st.global.L2::cache_hint.u32 [%2+8], %4, c;"
        " atom.global.add.L2::cache_hint.u32 %1, [%2+4], 3, c;"
        " red.global.xor.L2::cache_hint.b32 [%2+16], %4, c;",
        f"{copy}, c; {read}",
        f"createpolicy.range.L2::evict_last.L2::evict_first.b64 c, [%2], 16, 32; {copy}, %4, c; {read}",
        f".reg .pred p; setp.gt.u32 p, %4, 8; {copy}, p, c; {read}",
        "griddepcontrol.wait; prefetch.global.L2::evict_last [%2]; prefetchu.L1 [%2]; pmevent 1;"
        " ld.global.L1::evict_unchanged.v2.u32 {%0, %1}, [%2]; griddepcontrol.launch_dependents;",
    ):
        start = ".reg .b64 a, c; cvta.to.shared.u64 a, %3; createpolicy.fractional.L2::evict_last.b64 c;"
        asm = f'asm volatile("{{ {start} {text} }}" : {operands});'
        yield Probe(
            text, f"{FILL} SHARED_CELL(shared); unsigned x, y; {asm} return mixed(mixed(x, y), {WHOLE_CELL});"
        )
