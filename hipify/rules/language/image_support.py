"""Report textures and surfaces, or a way to filter them, that a GPU of `--gpu-arch` lacks.

Before (gpu_architectures = ["gfx942"]):
    __device__ float at(cudaTextureObject_t t) { return tex1Dfetch<float>(t, 0); }
Reports: gpu-lacks-feature
"""

from __future__ import annotations

from hipify.rewrite import Phase, Unit, forward
from hipify.tables.files import read_rows

_SHAPES = (b"1D", b"2D", b"3D", b"1DLayered", b"2DLayered", b"Cubemap", b"CubemapLayered")
_IMAGE_CALLS = frozenset(
    {b"tex" + shape + form for shape in _SHAPES for form in (b"", b"Lod", b"Grad")}
    | {b"surf" + shape + verb for shape in _SHAPES for verb in (b"read", b"write")}
    | {b"tex1Dfetch", b"tex2Dgather", b"cudaCreateTextureObject", b"cudaCreateSurfaceObject"}
    | {b"cuTexObjectCreate", b"cuSurfObjectCreate"}
)
_LINEAR = (b"cudaFilterModeLinear", b"CU_TR_FILTER_MODE_LINEAR")
_MAKE_3D = frozenset({b"cudaMalloc3DArray", b"cuArray3DCreate"})
_MAKE_FLAT = frozenset(
    {b"cudaMallocArray", b"cudaMallocPitch", b"cudaMallocMipmappedArray", b"cuArrayCreate"}
)


def _gpus_without(unit: Unit, feature: str) -> str:
    lacking = {name: gpus.split() for name, gpus in read_rows("language/gpus_without.tsv", 2)}[feature]
    return ", ".join(gpu for gpu in unit.settings.gpu_architectures if gpu.partition(":")[0] in lacking)


@forward(*_IMAGE_CALLS, phase=Phase.CLAIM)
def report_images(unit: Unit) -> None:
    gpus = _gpus_without(unit, "images")
    for call in unit.calls(*_IMAGE_CALLS) if gpus else ():
        unit.report(call.name.start, "gpu-lacks-feature", f"there are no textures or surfaces on {gpus}")


@forward(*_LINEAR, phase=Phase.CLAIM)
def report_linear_filtering(unit: Unit) -> None:
    gpus = _gpus_without(unit, "linear-3d")
    for offset in unit.uses(*_LINEAR) if gpus else ():
        is_between_levels = b"mipmapFilterMode" in unit.model.text(unit.syntax.statement(offset))
        if not is_between_levels and _is_for_a_3d_array(unit, offset):
            unit.suspect(offset, "gpu-lacks-feature", f"{gpus} cannot filter a 3D or layered array linearly")


def _is_for_a_3d_array(unit: Unit, offset: int) -> bool:
    """Judged by the last array that the function has made, or else by those of the file."""
    made = sorted((at, word in _MAKE_3D) for word, at in unit.source.find_all(_MAKE_3D | _MAKE_FLAT))
    function = unit.model.function_at(offset)
    before = [is_3d for at, is_3d in made if function and function.node.start_byte <= at < offset]
    return before[-1] if before else any(is_3d for _, is_3d in made)
