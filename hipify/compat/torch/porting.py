"""What an extension's code shows of a port to ROCm, and what it asks of CUDA's architecture."""

from __future__ import annotations

import os
from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import NamedTuple

from hipify.cpp.branches import HIP_COMPILER_MACROS, chain_words
from hipify.cpp.conditionals import Branch
from hipify.cpp.conditions import evaluate
from hipify.cpp.lexer import WORD
from hipify.cpp.model import Model
from hipify.cpp.source import Source
from hipify.encoding import decode
from hipify.rewrite.evidence import vendor
from hipify.rewrite.warp_calls import (
    COUNT_LANES,
    TORCH_WAVEFRONT_HEADERS,
    TORCH_WIDTHS,
    is_width_name,
    torch_width_queries,
    width_constants,
)
from hipify.settings import DEFAULT_ARCH, Settings

_ARCH = b"__CUDA_ARCH__"
_OF_INTEREST = (b"hip", b"rocm", b"amdgcn", b"__gfx", b"warp", b"wave", b"lane", b"aten/", _ARCH.lower())
_BUNDLED = frozenset(
    {"3rdparty", "deps", "extern", "external", "site_packages", "third_party", "thirdparty", "vendor"}
)
_WIDTH_QUERIES = frozenset({b"warpSize", b"cudaDevAttrWarpSize", b"CU_DEVICE_ATTRIBUTE_WARP_SIZE"})
_ONLY_FOR_WAVEFRONTS = (b"__builtin_amdgcn_", b"__AMDGCN_WAVEFRONT_SIZE", b"__lane_id")
_WIDE_IN_A_PORT = frozenset({b"64", b"63", b"__ballot", b"__popcll", b"__ffsll", b"0xffffffffffffffff"})
# Header libraries ask these of any compiler, whatever the project that bundles them was made for.
_COMPILERS = HIP_COMPILER_MACROS - {b"__HIP_PLATFORM_AMD__", b"__HIP_PLATFORM_HCC__"}


class Signs(NamedTuple):
    """Those of one file. A number is the first line that has the sign, or 0."""

    is_ported: int = 0
    """It has code that only a build for ROCm compiles."""
    counts_wavefronts: int = 0
    asks_width: int = 0
    """It reads the warp size of the compiler, the device or PyTorch."""
    oldest_architecture: int = 0
    """Below this, it takes a branch for old GPUs that PyTorch's translator would have passed by."""
    architectures: frozenset[int] = frozenset()
    """Those that its conditions name."""


def is_bundled(path: str, homes: Iterable[str]) -> bool:
    """From each of the project's own folders, the way to it leads through one for other people's code."""
    if _BUNDLED.isdisjoint(_parts(path)):
        return False
    return not any(_BUNDLED.isdisjoint(_parts(os.path.relpath(path, home))) for home in homes)


def _parts(path: str) -> list[str]:
    return path.lower().replace("-", "_").split(os.sep)


@lru_cache(maxsize=4096)
def signs_of(path: str, data: bytes) -> Signs:
    """They are kept, since a `setup.py` makes one call for each of its modules."""
    text = decode(data).text
    if not any(map(text.lower().__contains__, _OF_INTEREST)):
        return Signs()
    source = Source(text, path)
    model = Model(source, Settings())
    for_hip = [each for each in source.conditionals.branches if model.branches.is_hip_only(each.start)]
    ports = [each.directive.start for each in source.conditionals.branches if _is_port(model, each, for_hip)]
    widths = [offset for _, offset in source.find_all(_WIDTH_QUERIES | TORCH_WIDTHS)]
    widths += (span.start for span in torch_width_queries(source))
    wide = [*_wavefront_code(model), *(each.directive.start for each in for_hip if _is_wide(source, each))]
    if vendor(source, Settings()) == "hip":
        ports.append(0)
        wide += (offset for _, offset in source.find_all(COUNT_LANES))
    lines = (source.position(min(offsets))[0] if offsets else 0 for offsets in (ports, wide, widths))
    chains = [
        each for each in source.conditionals.branches if each is each.chain[0] and _ARCH in chain_words(each)
    ]
    named = frozenset(value for chain in chains for value in _architectures(chain))
    return Signs(next(lines), next(lines), next(lines), max(map(_oldest, chains), default=0), named)


def _is_port(model: Model, branch: Branch, for_hip: list[Branch]) -> bool:
    words = set(WORD.findall(branch.condition))
    if b"USE_ROCM" in words:
        return True
    if not words.isdisjoint(_COMPILERS):
        return model.source.suffix in (".cu", ".cuh")
    return not words.isdisjoint(HIP_COMPILER_MACROS) or (branch in for_hip and branch is branch.chain[0])


def _wavefront_code(model: Model) -> Iterator[int]:
    source = model.source
    built_ins = {word for word in source.words if word.startswith(_ONLY_FOR_WAVEFRONTS)}
    yield from (offset for _, offset in source.find_all(built_ins))
    yield from (each.directive.start for each in source.includes if each.name in TORCH_WAVEFRONT_HEADERS)
    if b"64" in source.words and any(map(is_width_name, source.words)):
        yield from width_constants(model, 64)


def _is_wide(source: Source, branch: Branch) -> bool:
    """A 64 in a branch for ROCm may mean something else, but then the width that the port has had stays."""
    words = WORD.findall(source.code[branch.start : branch.end])
    return any(
        (word.lower().rstrip(b"ul") if word[:1].isdigit() else word) in _WIDE_IN_A_PORT for word in words
    )


def _architectures(chain: Branch) -> list[int]:
    """For `> 800`, the next one too."""
    named = (int(word) for word in chain_words(chain) if word.isdigit() and len(word) < 5)
    return sorted(value + step for value in named if DEFAULT_ARCH <= value <= 1200 for step in (0, 10))


def _oldest(chain: Branch) -> int:
    def arms(value: int | None) -> list[bool | None]:
        return [arm.is_taken(lambda each: evaluate(each.condition, {_ARCH: value})) for arm in chain.chain]

    return next((value for value in (DEFAULT_ARCH, *_architectures(chain)) if arms(value) == arms(None)), 0)
