"""A probe for each emulated intrinsic and atomic that has a result."""

import re

from hipify.tables.files import read_rows
from tests.device_code.probe import Probe

TYPES = {
    "int": ("int", "i", ""),
    "uint": ("unsigned", "i", ""),
    "short": ("short", "i", ""),
    "ushort": ("unsigned short", "i", ""),
    "ll": ("long long", "i", ""),
    "ull": ("unsigned long long", "i", ""),
    "float": ("float", "f", "f32"),
    "moderate": ("float", "m", "f32"),
    "double": ("double", "d", "f64"),
    "half": ("__half", "h", "f16"),
    "half2": ("__half2", "h", "f16x2"),
    "bfloat16": ("__nv_bfloat16", "b", "bf16"),
    "bfloat162": ("__nv_bfloat162", "b", "bf16x2"),
    **{vector: (vector, "i", "") for vector in ("char4", "uchar4", "short2", "ushort2")},
}
# What a name takes, as overloads parted by |, and what it returns. `=` is the type of the first argument.
SIGNATURES = [
    (r"__popc|__nv_bswap32|__v(abs|neg)(ss)?[24]", "uint", ""),
    (r"__popcll|__ffsll|__nv_bswap64", "ull", ""),
    (r"__nv_bswap16", "ushort", ""),
    (r"__dp4a", "int int int|uint uint uint|char4 char4 int|uchar4 uchar4 uint", ""),
    (r"__dp2a_..", "int int int|uint uint uint|short2 char4 int|ushort2 uchar4 uint", ""),
    (r"__vi(m..3|add).*", "uint uint uint", ""),
    (r"__v[^i].*|__vim.*|__umul24", "uint uint", ""),
    (r"__saturatef|__f(rcp|r?sqrt)_r.|__tanhf", "float", "="),
    (r"__f(add|sub|mul|div)_r.", "float float", "="),
    (r"__fmaf.*", "float float float", "="),
    (r"__d(rcp|sqrt)_r.", "double", "="),
    (r"__d(add|sub|mul|div)_r.", "double double", "="),
    (r"__fma_r.", "double double double", "="),
    (r"__floats2bfloat162_rn", "float float", "bfloat162"),
    (r"make_bfloat162", "bfloat16 bfloat16", "bfloat162"),
    (r"__hne", "half half|bfloat16 bfloat16", ""),
    (r"__hisinf", "half|bfloat16", ""),
    (r"__hb.*2|__h.*_mask", "half2 half2|bfloat162 bfloat162", ""),
    (r"__hisnan2|h2tanh.*", "half2|bfloat162", "="),
    (r"htanh.*", "half|bfloat16", "="),
    (r"__hfma2.*|__hcmadd", "half2 half2 half2|bfloat162 bfloat162 bfloat162", "="),
    (r"__hfma.*", "half half half|bfloat16 bfloat16 bfloat16", "="),
    (r"__h(?!alf)[a-z]+2(_.*)?", "half2 half2|bfloat162 bfloat162", "="),
    (r"__h(?!alf).*", "half half|bfloat16 bfloat16", "="),
]
TOLERANCES = {"f32": 2**-10, "f16": 2**-9, "bf16": 2**-6}
INTEGERS = ["int", "uint", "ull"]
ATOMIC_TYPES = {
    "Add": [*INTEGERS, "moderate", "double"],
    "Exch": [*INTEGERS, "float"],
    "Sub": ["int", "uint"],
    "CAS": INTEGERS,
    **{name: [*INTEGERS, "ll"] for name in ("Min", "Max", "And", "Or", "Xor")},
    **{name: ["uint"] for name in ("Inc", "Dec")},
}
MEMBERS = [
    "a.fetch_add(y)", "a.fetch_sub(y, cuda::memory_order_relaxed)", "a.fetch_and(y)", "a.fetch_or(y)",
    "a.fetch_xor(y)", "a.fetch_min(y)", "a.fetch_max(y, cuda::std::memory_order_acq_rel)", "a.exchange(y)",
    "a += y", "a -= y", "a &= y", "a |= y", "a ^= y", "a = y", "++a", "a++", "--a", "a--", "a.load()",
    "(a.compare_exchange_strong(y, 5) + y)",
]  # fmt: skip


def emulated_names():
    tables = (f"api/emulated_{topic}.tsv" for topic in ("atomics", "half", "intrinsics"))
    return {row[0]: row[5] for table in tables for row in read_rows(table, 7) if row[5]}


def probes():
    for name in [*emulated_names(), "__hfma", "__hfma2"]:
        yield from _calls(name)
    yield from _with_flags()
    yield from _half_expressions()
    yield from _atomics()
    yield from _memory()


def _argument(kind, index):
    return f"as<{TYPES[kind][0]}>(in.{TYPES[kind][1]}[{index}])"


def _signature(name):
    words = "|".join(TYPES)
    if match := re.fullmatch(rf"__({words})2({words}|u?char)(_r.)?", name):
        return match[1], match[2] if match[2] in TYPES else ""
    return next(((takes, gives) for pattern, takes, gives in SIGNATURES if re.fullmatch(pattern, name)), None)


def _calls(name):
    takes, gives = _signature(name) or ("", "")
    for overload in filter(None, takes.split("|")):
        kinds = overload.split()
        kind = TYPES[kinds[0] if gives == "=" else gives][2] if gives else ""
        arguments = ", ".join(_argument(each, index) for index, each in enumerate(kinds))
        tolerance = TOLERANCES[kind.removesuffix("x2")] if "tanh" in name else 0
        yield Probe(f"{name}({overload})", f"return word({name}({arguments}));", kind, tolerance)


def _with_flags():
    for name in (name for name in emulated_names() if name.startswith("__vib")):
        flags = "&p, &q" if name.endswith("x2") else "&p"
        call = f"{name}(unsigned(in.i[0]), unsigned(in.i[1]), {flags})"
        yield Probe(name, f"bool p = false, q = false; Word r = word({call}); return r * 4 + p * 2 + q;")
    yield Probe("__fns", "return word(__fns(unsigned(in.i[0]), in.n[0] % 32, int(in.n[1] % 11) - 5));")
    for kind, letter in (("float", "f"), ("double", "d")):
        a, b, c = (_argument(kind, index) for index in range(3))
        body = f"return word(__{letter}add_rn(__{letter}mul_rn({a}, {b}), {c}));"
        yield Probe(f"unfused {kind}", body, TYPES[kind][2])


def _half_expressions():
    for kind in ("half", "half2", "bfloat16", "bfloat162"):
        for operator in ("<", "<=", ">", ">=", "==", "!="):
            yield Probe(f"{kind} {operator}", f"return {_argument(kind, 0)} {operator} {_argument(kind, 1)};")
    for target, source in (
        ("bfloat16", "ll"),
        ("bfloat16", "ull"),
        ("bfloat16", "half"),
        ("half", "bfloat16"),
    ):
        body = f"{TYPES[source][0]} x = {_argument(source, 0)}; return word({TYPES[target][0]}(x));"
        yield Probe(f"{target}({source})", body, TYPES[target][2])


def _atomic(name, kind, call, setup=""):
    """One probe for what the call returns, and one for what it leaves."""
    cpp, _, result = TYPES[kind]
    start = f"{cpp}* p = ({cpp}*)cell; *p = {_argument(kind, 0)}; {cpp} y = {_argument(kind, 1)}; {setup}"
    if not result:
        return [Probe(f"{name} {kind}", f"{start} Word old = word({call}); return mixed(old, word(*p));")]
    return [
        Probe(f"{name} {kind} returns", f"{start} return word({call});", result),
        Probe(f"{name} {kind} leaves", f"{start} {call}; return word(*p);", result),
    ]


def _atomics():
    cases = [(f"{name}_block", kind) for name, kinds in ATOMIC_TYPES.items() for kind in kinds]
    cases += [("Inc_system", "uint"), ("Dec_system", "uint"), ("CAS", "ushort")]
    cases += [(name, "ll") for name in ("And", "Or", "Xor", "And_system", "Or_system", "Xor_system")]
    cases += [("Add", kind) for kind in ("half", "half2", "bfloat16", "bfloat162")]
    for name, kind in cases:
        yield from _atomic(f"atomic{name}", kind, f"atomic{name}(p, y{', 5' * name.startswith('CAS')})")
    for vector, make in (("float2", "make_float2(x, y)"), ("float4", "make_float4(x, y, y, 1.5f)")):
        start = (
            f"float x = as<float>(in.m[0]), y = as<float>(in.m[1]);"
            f" {vector}* p = ({vector}*)cell; *p = {make};"
        )
        body = (
            f"{start} x = 0.25f; Word old = word(atomicAdd(p, {make}).y); return mixed(old, cell->word[0]);"
        )
        yield Probe(f"atomicAdd {vector}", body)
    for kind in ("int", "ull", "ushort"):
        reference = f"cuda::atomic_ref<{TYPES[kind][0]}, cuda::thread_scope_device> a(*p);"
        for call in MEMBERS:
            yield from _atomic(f"atomic_ref {call}", kind, call, reference)
    for call in ("a.fetch_add(y)", "a.fetch_sub(y)", "a.exchange(y)"):
        yield from _atomic(f"atomic_ref {call}", "double", call, "cuda::std::atomic_ref<double> a(*p);")
    order = "__NV_ATOMIC_RELAXED, __NV_THREAD_SCOPE_DEVICE"
    for name in (
        "fetch_add",
        "fetch_sub",
        "fetch_min",
        "fetch_max",
        "fetch_and",
        "fetch_or",
        "fetch_xor",
        "exchange_n",
    ):
        yield from _atomic(f"__nv_atomic_{name}", "int", f"__nv_atomic_{name}(p, y, {order})")
    swap = f"__nv_atomic_compare_exchange_n(p, &y, 5u, false, __NV_ATOMIC_RELAXED, {order})"
    yield from _atomic("__nv_atomic_compare_exchange_n", "uint", f"({swap} ? 1u : y)")


def _memory():
    fill = '*cell = Cell{{in.i[0], in.i[1], in.i[2], in.i[3]}}; __asm__ volatile("" ::: "memory");'
    for cpp in ("char", "short2", "uint4"):
        for name in ("__ldca", "__ldcs", "__ldcg", "__ldcv", "__ldlu"):
            body = f"{fill} Cell out = {{}}; {cpp} x = {name}(({cpp}*)cell + 1); memcpy(&out, &x, sizeof x);"
            yield Probe(f"{name} {cpp}", f"{body} return mixed(out.word[0], out.word[1]);")
        for name in ("__stcs", "__stcg", "__stwb", "__stwt"):
            body = f"{fill} {name}(({cpp}*)cell, (({cpp}*)cell)[1]);"
            yield Probe(f"{name} {cpp}", f"{body} return mixed(cell->word[0], cell->word[1]);")
    copy = (
        "__pipeline_memcpy_async(shared, cell, 16, in.n[0] % 17); __pipeline_commit();"
        " __pipeline_wait_prior(0);"
    )
    yield Probe(
        "__pipeline_memcpy_async", f"{fill} SHARED_CELL(shared); {copy} return mixed(shared[0], shared[1]);"
    )
