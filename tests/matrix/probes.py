"""A CUDA kernel for each shape and type of mma.sync and wmma, and for the instructions that move matrices."""

from itertools import product
from typing import NamedTuple

BITS = {"b1": 1, "s4": 4, "u4": 4, "s8": 8, "u8": 8, "e4m3": 8, "e5m2": 8, "f16": 16, "bf16": 16}
BITS |= {"tf32": 32, "f32": 32, "s32": 32, "f64": 64}
WMMA_TYPES = {"f16": "half", "bf16": "__nv_bfloat16", "f32": "float", "f64": "double", "s32": "int"}
WMMA_TYPES |= {"s8": "signed char", "u8": "unsigned char", "tf32": "wmma::precision::tf32"}
WMMA_TYPES |= {name: f"wmma::experimental::precision::{name}" for name in ("s4", "u4", "b1")}


class Probe(NamedTuple):
    name: str
    types: tuple[str, str, str, str]
    """Of D, A, B and C, in PTX's order."""
    depth: int
    """The k of its shape."""
    body: str


def _registers(name, kind, count):
    """A declaration, and the operands that it gives."""
    cpp, letter = {"f32": ("float", "f"), "f64": ("double", "d")}.get(kind, ("unsigned", "r"))
    return f"{cpp} {name}[{count}];", [f'{letter}"({name}[{index}])' for index in range(count)]


def _mma(shape, types, layouts="row.col", suffix=""):
    (m, n, k), kinds = shape, tuple(types.split("."))
    # Each 8 lanes of m8n8k4 have a product of halves to themselves.
    lanes = 8 if (shape, kinds[1]) == ((8, 8, 4), "f16") else 32
    sizes = (m * n, m * k, k * n, m * n)
    counts = [
        size * BITS[kind] // lanes // max(32, BITS[kind]) for size, kind in zip(sizes, kinds, strict=True)
    ]
    declared, operands = zip(*map(_registers, "dabc", kinds, counts), strict=True)
    numbers = iter(range(sum(counts)))
    lists = ", ".join("{" + ",".join(f"%{next(numbers)}" for _ in each) + "}" for each in operands)
    name = f"mma.sync.aligned.m{m}n{n}k{k}.{layouts}.{types}{suffix}"
    results = ", ".join(f'"={each}' for each in operands[0])
    sources = ", ".join(f'"{each}' for group in operands[1:] for each in group)
    body = f"""{" ".join(declared)}
  take(a, IN.a), take(b, IN.b), take(c, IN.c), take(d, IN.c);
  if (TAKES_PART) asm volatile("{name} {lists};" : {results} : {sources});
  give(OUT.d, d);"""
    return Probe(name, kinds, k, body)


def _products():
    for k, types in product((8, 16), ("f16.f16.f16.f16", "f32.f16.f16.f32", "f32.bf16.bf16.f32")):
        yield _mma((16, 8, k), types)
    for k in (4, 8):
        yield _mma((16, 8, k), "f32.tf32.tf32.f32")
    for m, k in ((8, 4), (16, 4), (16, 8), (16, 16)):
        yield _mma((m, 8, k), "f64.f64.f64.f64")
    for bits, k in ((8, 16), (4, 32), (1, 128)):
        for shape in ((8, 8, k), (16, 8, k), (16, 8, 2 * k)):
            if bits == 1:
                yield from (_mma(shape, "s32.b1.b1.s32", suffix=f".{each}.popc") for each in ("xor", "and"))
                continue
            yield from (_mma(shape, f"s32.{a}{bits}.{b}{bits}.s32") for a, b in product("su", repeat=2))
        if bits > 1:
            yield _mma((16, 8, 2 * k), f"s32.s{bits}.s{bits}.s32", suffix=".satfinite")
    for k, c, a, b in product((16, 32), ("f16", "f32"), ("e4m3", "e5m2"), ("e4m3", "e5m2")):
        yield _mma((16, 8, k), f"{c}.{a}.{b}.{c}")
    for a, b in product(("row", "col"), repeat=2):
        for types in ("f16.f16.f16.f16", "f32.f16.f16.f16", "f32.f16.f16.f32"):
            yield _mma((8, 8, 4), types, f"{a}.{b}")


def _move(name, statement, given="d"):
    """Rows of 16 bytes stand scattered in shared memory."""
    body = f"""__shared__ uint4 held[WARPS][64];
  uint4 *const rows = held[threadIdx.x / 32], *const row = rows + threadIdx.x * 13 % 64;
  const unsigned offset = __cvta_generic_to_shared(row);
  unsigned d[4], all[8];
  take(d, IN.c), take(all, IN.a), give(reinterpret_cast<char*>(rows), all);
  __syncwarp();
  if (TAKES_PART) asm volatile({statement} : "memory");
  __syncwarp();
  take(all, reinterpret_cast<char*>(rows)), give(OUT.d, {given});"""
    return Probe(name, ("s32",) * 4, 0, body)


def _moves():
    for count, transposed in product((1, 2, 4), ("", ".trans")):
        space, address = ("", '"l"(row)') if count == 2 else (".shared", '"r"(offset)')
        shape = f"sync.aligned.m8n8.x{count}{transposed}{space}.b16"
        listed = "{" + ",".join(f"%{index}" for index in range(count)) + "}"
        words = [f'r"(d[{index}])' for index in range(count)]
        results, sources = ('"=' + ', "='.join(words)), ('"' + ', "'.join(words))
        yield _move(f"ldmatrix.{shape}", f'"ldmatrix.{shape} {listed}, [%{count}];" : {results} : {address}')
        yield _move(
            f"stmatrix.{shape}", f'"stmatrix.{shape} [%{count}], {listed};" :: {sources}, {address}', "all"
        )
    name = "movmatrix.sync.aligned.m8n8.trans.b16"
    yield _move(name, f'"{name} %0, %1;" : "=r"(d[0]) : "r"(d[1])')


def _wmma(shape, types, layouts, shows_elements, more=""):
    (m, n, k), kinds = shape, tuple(types.split("."))
    d, a, b, c = (WMMA_TYPES[kind] for kind in kinds)
    of_a, of_b, of_c = layouts.split(".")

    def stride(rows, columns, layout, kind):
        return (columns if layout == "row" else rows) + 128 // BITS[kind]

    stored = "float" if kinds[1] == "tf32" else "void" if BITS[kinds[1]] < 8 else a
    body = f"""wmma::fragment<wmma::matrix_a, {m}, {n}, {k}, {a}, wmma::{of_a}_major> a;
  wmma::fragment<wmma::matrix_b, {m}, {n}, {k}, {b}, wmma::{of_b}_major> b;
  wmma::fragment<wmma::accumulator, {m}, {n}, {k}, {c}> c;
  wmma::fragment<wmma::accumulator, {m}, {n}, {k}, {d}> d;
  wmma::load_matrix_sync(a, (const {stored}*)IN.a, {stride(m, k, of_a, kinds[1])});
  wmma::load_matrix_sync(b, (const {stored}*)IN.b, {stride(k, n, of_b, kinds[2])});
  wmma::load_matrix_sync(c, (const {c}*)IN.c, {stride(m, n, of_c, kinds[3])}, wmma::mem_{of_c}_major);
  wmma::fill_fragment(d, 3);
  if (TAKES_PART) wmma::{"b" * (kinds[1] == "b1")}mma_sync(d, a, b, c{more});
  wmma::store_matrix_sync(({d}*)OUT.d, d, {stride(m, n, of_c, kinds[0])}, wmma::mem_{of_c}_major);"""
    body += "\n  give(OUT.of_a, a.x), give(OUT.of_b, b.x), give(OUT.of_d, d.x);" * shows_elements
    name = f"wmma.m{m}n{n}k{k}.{layouts}.{types}{more}" + " and its elements" * shows_elements
    return Probe(name, kinds, k, body)


LAYOUTS = ("row.col.row", "col.row.col")
HALVES = ("f32.f16.f16.f32", "f16.f16.f16.f16", "f32.bf16.bf16.f32")
MIXED = ("f32.f16.f16.f16", "f16.f16.f16.f32")


def _fragments():
    shapes = ((16, 16, 16), (32, 8, 16), (8, 32, 16))
    for shape, types, layouts in product(shapes, (*HALVES, "s32.s8.s8.s32", "s32.u8.u8.s32"), LAYOUTS):
        yield _wmma(shape, types, layouts, True)
    for shape, types in product(shapes, MIXED):
        yield _wmma(shape, types, "row.row.row", True)
    yield _wmma((16, 16, 16), "s32.s8.s8.s32", "col.col.row", True, ", true")
    for layouts in LAYOUTS:
        yield _wmma((16, 16, 8), "f32.tf32.tf32.f32", layouts, True)
        yield _wmma((8, 8, 4), "f64.f64.f64.f64", layouts, True)
    yield _wmma((8, 8, 32), "s32.s4.s4.s32", "row.col.row", True, ", true")
    yield _wmma((8, 8, 32), "s32.u4.u4.s32", "row.col.col", True)
    for more in ("", ", wmma::experimental::bmmaBitOpAND"):
        yield _wmma((8, 8, 128), "s32.b1.b1.s32", "row.col.row", True, more)


PROGRAMS = {
    "by_lane": [*_products(), *_moves(), *_fragments()],
    # It looks at no element, so its fragments are laid out for AMD's matrix cores.
    "by_tile": [_wmma((16, 16, 16), *each, False) for each in product(HALVES + MIXED, LAYOUTS)],
}


def source(probes):
    kernels = "".join(f"PROBE(probe{index}) {{\n  {probe.body}\n}}\n" for index, probe in enumerate(probes))
    listed = ", ".join(f"probe{index}" for index in range(len(probes)))
    return f"""#include <cuda_bf16.h>
#include <mma.h>
#include "driver.h"
using namespace nvcuda;
{kernels}int main() {{
  Kernel* const kernels[] = {{{listed}}};
  return serve(kernels);
}}
"""
