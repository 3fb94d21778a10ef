"""PyTorch's warp size and shuffles are a wavefront's on ROCm. In a project's code they count 32 lanes.

Before: __device__ int lane() { return threadIdx.x % C10_WARP_SIZE; }
After: threadIdx.x % HIPIFY_INSTEAD_OF(32, C10_WARP_SIZE);

Before: int threads() { return 4 * at::cuda::warp_size(); }
After: 4 * HIPIFY_INSTEAD_OF(32, at::cuda::warp_size());

Before: int threads() { return at::cuda::getCurrentDeviceProperties()->warpSize; }
After: return HIPIFY_INSTEAD_OF(32, at::cuda::getCurrentDeviceProperties()->warpSize);

Before: __device__ int first(int v) { return WARP_SHFL(v, 0) + WARP_BALLOT(v); }
After: return WARP_SHFL(v, 0, 32) + hipify_ballot_sync(0xffffffff, v);

Before: #include <ATen/native/cuda/block_reduce.cuh>
Reports: warp-width-mixed
"""

from __future__ import annotations

from collections.abc import Iterator

from hipify.cpp.model import Model
from hipify.cpp.nodes import field, span_of
from hipify.facts import Fact
from hipify.rewrite import Phase, Unit, forward, survey
from hipify.rewrite.warp_calls import INSTEAD_OF, TORCH_WAVEFRONT_HEADERS, TORCH_WIDTHS, torch_width_queries

_SHUFFLES = (b"WARP_SHFL", b"WARP_SHFL_UP", b"WARP_SHFL_DOWN", b"WARP_SHFL_XOR")


class AsksPyTorchForDevice(Fact, frozen=True):
    """It gets a device's properties from PyTorch, whose query we do not translate."""


@survey(b"getCurrentDeviceProperties", b"getDeviceProperties")
def asks_pytorch(model: Model) -> Iterator[Fact]:
    source = model.source
    places = source.find(b"getDeviceProperties")
    if b"getCurrentDeviceProperties" in source.words or any(
        source.tokens_before(offset, 2) == [b"cuda", b"::"] for offset in places
    ):
        yield AsksPyTorchForDevice()


@forward(*TORCH_WIDTHS, b"warp_size", b"warpSize", phase=Phase.CLAIM)
def narrow_widths(unit: Unit) -> None:
    if unit.settings.warp == "native":
        return
    source = unit.source
    for word, offset in source.find_all(TORCH_WIDTHS):
        is_named = source.token_before(offset) in (b"define", b"undef")
        if not is_named and not source.is_tested_for_presence(offset):
            _narrow(unit, offset, offset + len(word))
    for span in torch_width_queries(source):
        _narrow(unit, *span)
    members = (
        filter(source.is_member, source.find(b"warpSize")) if AsksPyTorchForDevice() in unit.facts else ()
    )
    for offset in members:
        read = unit.syntax.enclosing(offset)[0].parent
        is_written = read and read.parent and read.parent.type == "assignment_expression"
        if read and read.type == "field_expression" and not unit.is_own(offset):
            if not (is_written and field(read.parent, "left") == read):
                _narrow(unit, *span_of(read))
            unit.claim(offset)


def _narrow(unit: Unit, start: int, end: int) -> None:
    if unit.is_free(start) and unit.source.tokens_before(start, 4)[0] != INSTEAD_OF:
        unit.wrap(start, end, INSTEAD_OF + b"(32, ", b")")
        unit.require("warp_size.h")
        unit.report(start, "warp-emulated", "PyTorch's warp size reads as 32 here, as in CUDA")


@forward(*_SHUFFLES, b"WARP_BALLOT")
def narrow_calls(unit: Unit) -> None:
    if unit.settings.warp == "native":
        return
    for call in unit.calls(*_SHUFFLES):
        if len(call.arguments) == 2:
            unit.insert(call.closing, b", 32")
    for call in unit.calls(b"WARP_BALLOT"):
        if len(call.arguments) == 1:
            unit.rename(call.name.start, b"hipify_ballot_sync")
            unit.insert(call.opening + 1, b"0xffffffff, ")
            unit.require("warp_intrinsics.h")


@forward(b"include", phase=Phase.CLAIM)
def report_wavefront_headers(unit: Unit) -> None:
    for include in unit.source.includes if unit.settings.warp == "32" else ():
        if include.name in TORCH_WAVEFRONT_HEADERS:
            message = f"{include.name} counts a wavefront's lanes, but the translated code counts 32"
            unit.report(include.span.start, "warp-width-mixed", message)
