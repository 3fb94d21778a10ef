"""Surface calls that HIP declares with fewer forms, and fetches that its headers implement differently.

Before: __device__ float f(cudaSurfaceObject_t s) { return surf2Dread<float>(s, 0, 0); }
After: hipify::surf2Dread<float>(s, 0, 0)
"""

from __future__ import annotations

from hipify.cpp.syntax import Call
from hipify.rewrite import Unit, forward, reverse
from hipify.rewrite.small_edits import redirect, undo_redirects

_COORDINATES = {b"1D": 1, b"2D": 2, b"3D": 3, b"1DLayered": 2, b"2DLayered": 3, b"Cubemap": 3}
_SURFACES = {b"surf" + shape + verb: n for shape, n in _COORDINATES.items() for verb in (b"read", b"write")}
_DROP_THE_LEVEL = (b"tex1DLayeredLod", b"tex2DLayeredLod")
_DIFFERENT = {
    b"tex2Dgather": "numbers the components from 1, and gives alpha for 0",
    b"texCubemapGrad": "returns zero",
    b"texCubemapLayeredGrad": "returns zero",
    **{
        b"surf" + shape + b"Layered" + verb: "takes the layer for a mipmap level"
        for shape in (b"1D", b"2D", b"Cubemap")
        for verb in (b"read", b"write")
    },
}


@forward(*_SURFACES, *_DIFFERENT)
def adapt_image_calls(unit: Unit) -> None:
    for name, offset in unit.uses_of(_SURFACES.keys() | _DIFFERENT.keys()):
        if name in _DIFFERENT:
            unit.report(offset, "texture-fetch-differs", f"in ROCm 6.4, {name.decode()} {_DIFFERENT[name]}")
        unit.count(name.decode(), "" if name in _DIFFERENT else name.decode(), "device")
        call = unit.syntax.call(offset) if name in _SURFACES else None
        if call and _needs_support(unit, call, _SURFACES[name]):
            redirect(unit, offset, name, "surfaces.h")
        else:
            unit.claim(offset)


@forward(*_DROP_THE_LEVEL)
def sample_the_level(unit: Unit) -> None:
    for offset in unit.uses(*_DROP_THE_LEVEL):
        name = unit.source.word_at(offset)
        redirect(unit, offset, name, "textures.h")
        unit.count(name.decode(), f"hipify::{name.decode()}", "device")
        message = f"HIP's {name.decode()} samples level 0, so hipify's is called"
        unit.report_as(offset, "note", "texture-fetch-differs", message)


def _needs_support(unit: Unit, call: Call, coordinates: int) -> bool:
    last = unit.code[slice(*call.arguments[-1])] if call.arguments else b""
    if last == b"cudaBoundaryModeClamp":
        unit.report(call.arguments[-1].start, "surface-boundary-mode", "HIP will not clamp these coordinates")
    has_type = unit.source.token_after(call.name.end) == b"<"
    return has_type or len(call.arguments) != coordinates + 2


@reverse(*_SURFACES, *_DROP_THE_LEVEL)
def restore_image_calls(unit: Unit) -> None:
    undo_redirects(unit, {*_SURFACES, *_DROP_THE_LEVEL})
