"""A probe for each function and conversion of CUDA's libraries that keeps its name, or is only renamed."""

import math

from tests.device_code import inputs
from tests.device_code.intrinsic_probes import TYPES
from tests.device_code.probe import Probe

HEADERS = ("cuComplex.h", "cuda_fp8.h", "cuda/std/limits")
# The ulps that CUDA's manual allows in float and in double. The arguments: x is real, n small, i any int.
MATH = {
    "x": """acos 2 2, acosh 4 3, asin 2 2, asinh 3 3, atan 2 2, atanh 3 2, cbrt 1 1, ceil 0 0, cos 2 2,
        cosh 2 1, cospi 1 2, cyl_bessel_i0 6 6, cyl_bessel_i1 6 6, erf 2 2, erfc 4 5, erfcinv 4 6, erfcx 4 4,
        erfinv 2 5, exp 2 1, exp10 2 1, exp2 2 1, expm1 1 1, fabs 0 0, floor 0 0, j0 9 7, j1 9 7, lgamma 6 4,
        log 1 1, log10 2 1, log1p 1 1, log2 1 1, logb 0 0, nearbyint 0 0, normcdf 5 5, normcdfinv 5 8,
        rcbrt 1 1, rint 0 0, round 0 0, rsqrt 2 1, sin 2 2, sinh 3 2, sinpi 1 2, sqrt 0 0, tan 4 2, tanh 2 1,
        tgamma 5 10, trunc 0 0, y0 9 7, y1 9 7""",
    "x x": """atan2 3 2, copysign 0 0, fdim 0 0, fmax 0 0, fmin 0 0, fmod 0 0, hypot 3 2, nextafter 0 0,
        pow 4 2, remainder 0 0, rhypot 2 1""",
    "x x x": "fma 0 0, norm3d 3 2, rnorm3d 2 1",
    "x x x x": "norm4d 3 2, rnorm4d 2 1",
    "x n": "ldexp 0 0, scalbn 0 0",
    "x l": "scalbln 0 0",
    "n x": "jn 9 7, yn 9 7",
}
# Near their zeros the manual bounds the absolute error of these, in float and in double.
NEAR_ZEROS = dict.fromkeys(("j0", "j1", "jn", "y0", "y1", "yn", "lgamma"), (2.2e-06, 5e-12))
TO_INTEGER = ["ilogb", "llrint", "llround", "lrint", "lround"]
FAST = ["__expf", "__exp10f", "__logf", "__log2f", "__log10f"]
CASTS = {
    **{kind: TYPES[kind][0] for kind in ("short", "ushort", "int", "uint", "ll", "ull")},
    **{cpp: cpp for cpp in ("bool", "char", "signed char", "unsigned char", "long", "unsigned long")},
}
EXACT = {
    "uint": "__brev __uint_as_float __uint2float_R __uint2double_rn",
    "int": "abs __clz __ffs __int_as_float __int2float_R __int2double_rn __int2half_rn",
    "ull": "__brevll __ull2float_R __ull2double_R __ull2half_rn",
    "ll": "llabs labs abs __clzll __longlong_as_double __ll2float_R __ll2double_R __ll2half_rn",
    "short": "__short2half_rn __short_as_half __short_as_bfloat16",
    "ushort": "__ushort2half_rn __ushort_as_half __ushort_as_bfloat16",
    "int int": "__hadd __rhadd __mul24 __mulhi __hiloint2double min max",
    "uint uint": "__uhadd __urhadd __umulhi umin umax",
    "int uint": "min max",
    "ll ll": "__mul64hi llmin llmax",
    "ull ull": "__umul64hi ullmin ullmax",
    "int int uint": "__sad",
    "uint uint uint": "__usad __byte_perm __funnelshift_l __funnelshift_lc __funnelshift_r __funnelshift_rc",
    "float": """__float_as_int __float_as_uint isnan isinf isfinite signbit __float2half __float2half_rn
        __float2half2_rn __float2bfloat16 __frcp_rn abs""",
    "double": """__double_as_longlong __double2hiint __double2loint isnan isinf isfinite signbit
        __double2float_R __drcp_rn __dsqrt_rn abs""",
    "float float": "__fdiv_rn fdividef __floats2half2_rn min max",
    "double double": "__ddiv_rn min max",
    "float float float": "__fmaf_rn",
    "double double double": "__fma_rn",
}
HALF_FUNCTIONS = {
    "T": "__habs __hneg htrunc hceil hfloor hrint __hisnan __T2float __T_as_short __T_as_ushort __T2T2",
    "T2": """__habs2 __hneg2 h2trunc h2ceil h2floor h2rint __low2float __high2float __low2T __high2T __low2T2
        __high2T2 __lowhigh2highlow __T22float2""",
    "T T": """__hadd __hsub __hmul __hdiv __heq __hle __hge __hlt __hgt __hequ __hneu __hleu __hgeu __hltu
        __hgtu __halves2T2""",
    "T2 T2": """__hadd2 __hsub2 __hmul2 __h2div __heq2 __hle2 __hge2 __hlt2 __hbeq2 __hble2 __hbge2 __hblt2
        __hbgt2 __lows2T2 __highs2T2""",
}
HALF_MATH = ["sqrt", "rsqrt", "rcp", "log", "log2", "log10", "exp", "exp2", "exp10", "cos", "sin"]
MIXED = """pow(f, n); pow(n, f); pow(f, d); pow(d, n); pow(n, n); std::pow(f, n); pow(f, unsigned(n));
    powf(f, n); atan2(f, d); atan2(f, n); fmax(f, d); fmin(f, n); fmod(f, n); fmod(f, d); hypot(f, d);
    copysign(f, d); copysign(d, f); fdim(f, d); remainder(f, d); fma(f, f, d); sqrt(n); exp(n); log2(n);
    fabs(n); floor(n); sin(n); round(n); abs(f); abs(long(n)); std::abs(f); ldexp(n, n); min(f, d)"""
LIMITS = "min() max() lowest() epsilon() round_error() infinity() quiet_NaN() denorm_min()"
LIMIT_CONSTANTS = """is_specialized is_signed is_integer is_exact has_infinity has_quiet_NaN has_signaling_NaN
    is_iec559 is_bounded is_modulo digits digits10 max_digits10 radix min_exponent min_exponent10 max_exponent
    max_exponent10 round_style"""


def probes():
    yield from _math()
    yield from _with_pointers()
    yield from _overloads()
    yield from _intrinsics()
    yield from _halves()
    yield from _casts()
    yield from _fp8()
    yield from _complex()
    yield from _limits()


def _value(kind, index=0):
    return f"as<{TYPES[kind][0]}>(in.{TYPES[kind][1]}[{index % 3}])"


def _probe(name, value, kind="", setup="", **bounds):
    return Probe(name, f"{setup} return word({value});".strip(), kind, **bounds)


def _where(kind, holds, index=0):
    """Picks rows by one of their values."""
    column = {"float": 6, "double": 9, "half": 12, "bfloat16": 15}[kind] + index
    form = TYPES[kind][2]
    return lambda row: holds(inputs.value(row[column] % 2 ** sum(inputs.FORMATS[form]), form))


def _math():
    others = {"n": "int(in.n[0] % 40) - 3", "l": "long(in.i[0])"}
    for takes, functions in MATH.items():
        for name, *ulps in map(str.split, functions.split(",")):
            for wide, (kind, suffix) in enumerate((("float", "f"), ("double", ""))):
                arguments = (others.get(each) or _value(kind, at) for at, each in enumerate(takes.split()))
                call = f"{name}{suffix}({', '.join(arguments)})"
                floor = NEAR_ZEROS.get(name, (0, 0))[wide]
                # Near 0 CUDA's jn is NaN, and its yn has the wrong sign or is finite. Ours are right.
                skips = _where(kind, lambda x: abs(x) < 1e-16, 1) if takes == "n x" else None
                yield _probe(
                    name + suffix, call, TYPES[kind][2], ulps=int(ulps[wide]), floor=floor, skips=skips
                )
    for name in TO_INTEGER:
        yield _probe(f"{name}f", f"{name}f({_value('float')})")
        yield _probe(name, f"{name}({_value('double')})")
    for name in FAST:
        yield _probe(name, f"{name}({_value('float')})", "f32", tolerance=2**-16)
        yield _probe(f"{name} moderate", f"{name}({_value('moderate')})", "f32", tolerance=2**-16)
    # The manual bounds these between -pi and pi only, and the tangent is their quotient.
    for name, bits in (("__cosf", 16), ("__sinf", 16), ("__tanf", 11)):
        yield _probe(f"{name} moderate", f"{name}({_value('moderate')})", "f32", tolerance=2**-bits)
    pair = f"{_value('float')}, {_value('float', 1)}"
    yield _probe(
        "__powf", f"__powf({pair})", "f32", tolerance=2**-16, skips=_where("float", lambda x: x > 3.4e38)
    )
    yield _probe("__fdividef", f"__fdividef({pair})", "f32", tolerance=2**-16)


def _with_pointers():
    for kind, f in (("float", "f"), ("double", "")):
        result = TYPES[kind][2]
        setup = f"{kind} x = {_value(kind)}, y = {_value(kind, 1)}, s, c, v[] = {{x, y, 2}}; int n = 0;"
        for call, outputs, ulps in (
            (f"sincos{f}(x, &s, &c)", "sc", 2),
            (f"sincospi{f}(x, &s, &c)", "sc", 2),
            (f"c = modf{f}(x, &s)", "sc", 0),
            (f"c = frexp{f}(x, &n)", "cn", 0),
            (f"c = remquo{f}(x, y, &n), n %= 8", "cn", 0),
            (f"c = norm{f}(3, v)", "c", 3),
            (f"c = rnorm{f}(3, v)", "c", 3),
            (f'c = nan{f}("")', "c", 0),
        ):
            for out in outputs:
                yield _probe(f"{call}: {out}", f"({call}, {out})", result * (out != "n"), setup, ulps=ulps)
    setup = f"float s, c; __sincosf({_value('moderate')}, &s, &c);"
    yield _probe("__sincosf", "s + 2 * c", "f32", setup, tolerance=2**-16)


def _overloads():
    """The size of the result shows which overload was taken."""
    setup = "float f = as<float>(in.m[0]); double d = as<float>(in.m[1]); int n = int(in.n[0] % 9) - 3;"
    for call in map(str.strip, MIXED.split(";")):
        yield _probe(call, f"double({call}) + 1000 * sizeof({call})", "f64", setup, tolerance=2**-20)
    for takes, functions in MATH.items():
        arguments = ", ".join({"x": "1.f", "n": "1", "l": "1l"}[each] for each in takes.split())
        for name, *_ in map(str.split, functions.split(",")):
            yield Probe(f"sizeof {name}", f"return sizeof({name}({arguments}));")


def _result(name, takes):
    """The floating-point type that a function returns, if any."""
    for ending, kind in (("float2", "f32x2"), ("half2", "f16x2"), ("bfloat162", "bf16x2"), ("half", "f16")):
        if name.removesuffix("_rn").endswith(ending) and not name.startswith("__h2") and "_as_" not in name:
            return kind
    for word, kind in (("2float", "f32"), ("2double", "f64"), ("2bfloat16", "bf16")):
        if word in name:
            return kind
    is_test = name.startswith(("is", "__his", "__hb", "signbit", "__double2")) or "_as_" in name
    return "" if is_test else TYPES[takes.split()[0]][2]


def _call(name, takes, **bounds):
    arguments = ", ".join(_value(kind, index) for index, kind in enumerate(takes.split()))
    return _probe(f"{name}({takes})", f"{name}({arguments})", _result(name, takes), **bounds)


def _intrinsics():
    for takes, names in EXACT.items():
        for name in names.split():
            for mode in ("rn", "rz", "rd", "ru") if name.endswith("_R") else ("",):
                yield _call(name.replace("_R", f"_{mode}"), takes)
    yield _call("__uint2half_rn", "uint")


def _halves():
    for kind in ("half", "bfloat16"):
        for takes, names in HALF_FUNCTIONS.items():
            for name in names.replace("T", kind).split():
                yield _call(name, takes.replace("T", kind))
        for name in HALF_MATH:
            yield _call(f"h{name}", kind, ulps=1)
            yield _call(f"h2{name}", f"{kind}2", ulps=1)
        pair = f"make_float2({_value('float')}, {_value('float', 1)})"
        yield _probe(f"__float22{kind}2_rn", f"__float22{kind}2_rn({pair})", TYPES[f"{kind}2"][2])
        for each in (kind, f"{kind}2"):
            setup = f"auto x = {_value(each)}, y = {_value(each, 1)};"
            for operation in ("x + y", "x - y", "x * y", "x / y", "-x", "x += y", "x /= y", "++x", "--x"):
                yield _probe(f"{each} {operation}", operation, TYPES[each][2], setup)


def _casts():
    for kind in ("half", "bfloat16", "float", "double"):
        setup = f"{TYPES[kind][0]} x = {_value(kind)};"
        for name, cpp in CASTS.items():
            # Here CUDA makes the top bit of a NaN, and clang 0.
            differs = "long" in cpp or (kind == "double" and name in ("int", "uint"))
            yield _probe(
                f"({name}){kind}", f"({cpp})x", "", setup, skips=_where(kind, math.isnan) if differs else None
            )
        for source in ("short", "ushort", "int", "uint", "ll", "ull", "float", "double"):
            setup = f"{TYPES[source][0]} x = {_value(source)};"
            yield _probe(f"({kind}){source}", f"({TYPES[kind][0]})x", TYPES[kind][2], setup)


def _fp8():
    doubles, floats = (f"{_value(kind)}, {_value(kind, 1)}" for kind in ("double", "float"))
    pairs = {"float2": f"make_float2({floats})", "double2": f"make_double2({doubles})"}
    pairs |= {kind: _value(kind) for kind in ("half2", "bfloat162")}
    singles = {kind: _value(kind) for kind in ("float", "double", "half", "bfloat16")}
    fours = {
        "float4": f"make_float4({floats}, 1, {_value('moderate')})",
        "double4": f"make_double4({doubles}, 1, {_value('moderate')})",
        **{kind: f"{_value(kind)}, {_value(kind, 1)}" for kind in ("half2", "bfloat162")},
    }
    raw = {"half": "halfraw", "half2": "halfraw2", "bfloat16": "bfloat16raw", "bfloat162": "bfloat16raw2"}
    for form in ("e4m3", "e5m2"):
        constant = f"__NV_{form.upper()}"
        for lanes, values in (("", singles), ("x2", pairs)):
            for kind, value in values.items():
                for mode in ("__NV_NOSAT", "__NV_SATFINITE"):
                    name = f"__nv_cvt_{raw.get(kind, kind)}_to_fp8{lanes}"
                    yield _probe(f"{name} {mode} {form}", f"{name}({value}, {mode}, {constant})")
        for name, kind in (("__nv_cvt_fp8_to_halfraw", "f16"), ("__nv_cvt_fp8x2_to_halfraw2", "f16x2")):
            yield _probe(f"{name} {form}", f"{name}(in.i[0], {constant})", kind)
        integers = {kind: _value(kind) for kind in ("short", "ushort", "int", "uint", "ll", "ull")}
        for lanes, values in (("", singles | integers), ("x2", pairs), ("x4", fours)):
            for kind, value in values.items():
                yield _probe(f"fp8{lanes}_{form}({kind})", f"__nv_fp8{lanes}_{form}({value}).__x")
        for lanes, targets in (("", [*CASTS, *singles]), ("x2", ["half2", "float2"]), ("x4", ["float4"])):
            setup = f"__nv_fp8{lanes}_{form} x; x.__x = in.i[0];"
            for name in targets:
                cpp, _, kind = TYPES.get(name, (name, "", "f32x2" * name.startswith("float")))
                value = f"static_cast<{cpp}>(x)"
                value = f"make_float2({value}.y, {value}.z)" if name == "float4" else value
                yield _probe(f"({name})fp8{lanes}_{form}", value, kind, setup)


def _complex():
    for kind, f, cpp in (("float", "f", "cuFloatComplex"), ("double", "", "cuDoubleComplex")):
        x, y, z = (_value(kind, index) for index in range(3))
        edges = f"{cpp} a = make_{cpp}({x}, {y}), b = make_{cpp}({y}, {z});"
        x, y = (_value("moderate", index) for index in range(2))
        moderate = f"{cpp} a = make_{cpp}({x}, {y}), b = make_{cpp}({y}, 1.5f);"
        result, tolerance = TYPES[kind][2], 2**-20 if f else 2**-49
        yield _probe(f"cuCabs{f}", f"cuCabs{f}(a)", result, edges, ulps=1)
        for part in (f"cuCreal{f}", f"cuCimag{f}"):
            for call in (f"cuCadd{f}(a, b)", f"cuCsub{f}(a, b)", f"cuConj{f}(a)"):
                yield _probe(f"{part}({call})", f"{part}({call})", result, edges)
            for call, setup in (("div", edges), ("mul", moderate), ("fma", moderate)):
                call = f"{part}(cuC{call}{f}(a, b{', a' * (call == 'fma')}))"
                yield _probe(call, call, result, setup, tolerance=tolerance)
    doubles = f"make_cuDoubleComplex({_value('double')}, {_value('double', 1)})"
    yield _probe("cuComplexDoubleToFloat", f"cuComplexDoubleToFloat({doubles})", "f32x2")
    floats = f"make_cuComplex({_value('float')}, {_value('float', 1)})"
    yield _probe("cuComplexFloatToDouble", f"cuComplexFloatToDouble({floats}).y", "f64")


def _limits():
    """The row picks a member."""
    for cpp in ("__half", "__nv_bfloat16", "__nv_fp8_e4m3", "__nv_fp8_e5m2", "const __half"):
        for name, members in (("values", LIMITS.split()), ("constants", LIMIT_CONSTANTS.split())):
            words = ", ".join(f"word({'+' * (name == 'constants')}L::{member})" for member in members)
            setup = f"typedef cuda::std::numeric_limits<{cpp}> L; const Word all[] = {{{words}}};"
            yield _probe(f"limits of {cpp}: {name}", f"all[in.n[0] % {len(members)}]", "", setup)


def narrow_probes():
    """fp4 and fp6, which ROCm has from release 7 on. They have no NaN, and HIP keeps the sign of one."""
    floats = f"make_float2({_value('float')}, {_value('float', 1)})"
    for width, form in ((4, "e2m1"), (6, "e2m3"), (6, "e3m2")):
        one, pair = f"__nv_fp{width}_{form}", f"__nv_fp{width}x2_{form}"
        for kind in ("float", "moderate", "double", "half", "bfloat16", "int"):
            yield _probe(f"{form}({kind})", f"{one}({_value(kind)}).__x", skips=_has_negative_nan)
        for kind in ("float2", "half2", "bfloat162"):
            value = floats if kind == "float2" else _value(kind)
            yield _probe(f"{form}({kind})", f"{pair}({value}).__x", skips=_has_negative_nan)
        yield _probe(f"(float){form}", "float(x)", "f32", f"{one} x; x.__x = in.i[0] % {2**width};")
        setup = f"{pair} x; x.__x = in.i[0] & {0xFF if width == 4 else 0x3F3F};"
        yield _probe(f"(float2){form}", "float2(x)", "f32x2", setup)


def _has_negative_nan(row):
    lanes = [(row[6], "f32"), (row[7], "f32"), (row[9], "f64")]
    lanes += [(lane, form) for at, form in ((12, "f16"), (15, "bf16")) for lane in divmod(row[at], 1 << 16)]
    values = (inputs.value(*lane) for lane in lanes)
    return any(math.isnan(each) and math.copysign(1, each) < 0 for each in values)
