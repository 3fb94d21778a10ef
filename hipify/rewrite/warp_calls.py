"""CUDA's shuffles, votes, matches and reductions, which several rules look for."""

from __future__ import annotations

from collections.abc import Iterator

from hipify.cpp.declarations import Declaration
from hipify.cpp.expressions import initializer_of
from hipify.cpp.model import Model
from hipify.cpp.nodes import Node, field
from hipify.cpp.source import Source
from hipify.cpp.type_names import declarator_of
from hipify.edits import Span

_WITH_OLD_FORMS = (b"shfl", b"shfl_up", b"shfl_down", b"shfl_xor", b"ballot", b"any", b"all")
_REDUCTIONS = tuple(b"reduce_" + name for name in (b"add", b"min", b"max", b"and", b"or", b"xor"))
_MASKED = (*_WITH_OLD_FORMS, *_REDUCTIONS, b"uni", b"match_any", b"match_all")
_WIDTH_NAMES = (
    *(unit + size for unit in (b"warp", b"wave", b"wavefront") for size in (b"size", b"threads", b"width")),
    *(b"threadsperwarp", b"lanesperwarp", b"threadsperwave", b"lanesperwave"),
)

MASKED = frozenset({b"__syncwarp", *(b"__%s_sync" % name for name in _MASKED)})
INTRINSICS = MASKED | {b"__activemask", *(b"__" + name for name in _WITH_OLD_FORMS)}
COUNT_LANES = (INTRINSICS - {b"__syncwarp"}) | {b"warpSize"}
"""What gives another result in a warp of another width."""
PASTED = frozenset({b"__shfl_", b"__reduce_", b"__match_"})
ALSO_PLAIN_NAMES = frozenset({b"__any", b"__all"})
"""The C++ library's implementers use these for variables."""
INSTEAD_OF = b"HIPIFY_INSTEAD_OF"
TORCH_WIDTHS = frozenset({b"C10_WARP_SIZE", b"C10_WARP_SIZE_LOWER_BOUND", b"C10_WARP_SIZE_UPPER_BOUND"})
TORCH_WAVEFRONT_HEADERS = frozenset(
    {"ATen/cuda/ScanUtils.cuh", "ATen/native/cuda/block_reduce.cuh", "ATen/native/cuda/PersistentSoftmax.cuh"}
    | {"ATen/native/cuda/SortUtils.cuh", "ATen/native/cuda/SortingRadixSelect.cuh"}
)
"""PyTorch's device functions whose callers have to count lanes as they do."""


def our_name(intrinsic: bytes) -> bytes:
    return b"hipify_" + intrinsic.removeprefix(b"__")


def intrinsic_uses(source: Source) -> Iterator[tuple[bytes, int]]:
    for word, offset in source.find_all(INTRINSICS | PASTED):
        after = source.token_after(offset + len(word))
        if word in PASTED and after != b"##":
            continue
        if word in ALSO_PLAIN_NAMES and (after not in (b"(", b"##") or source.is_member(offset)):
            continue
        yield word, offset


def torch_width_queries(source: Source) -> Iterator[Span]:
    """The calls of `at::cuda::warp_size`."""
    for offset in source.find(b"warp_size"):
        opening = source.next_offset(offset + len(b"warp_size"))
        closing, start = source.next_offset(opening + 1), offset
        is_call = source.code[opening : opening + 1] + source.code[closing : closing + 1] == b"()"
        if is_call and source.tokens_before(offset, 2) == [b"cuda", b"::"]:
            while (qualifier := source.qualifier(start)) and source.word_at(qualifier.start):
                start = qualifier.start
            yield Span(source.code.rindex(b"::", 0, start) if qualifier else start, closing + 1)


def is_width_name(word: bytes) -> bool:
    name = word.lower().replace(b"_", b"")
    return name.endswith(_WIDTH_NAMES) or name in (b"warp", b"wave", b"wavefront", b"lanes")


def width_constants(model: Model, width: int) -> Iterator[int]:
    """Where the file defines a constant of this value whose name says that it is a warp's width."""
    for word in sorted(model.source.words):
        if is_width_name(word):
            for each in model.file.declarations(word):
                if model.value_of(defined_value(model, each)) == width:
                    yield each.offset


def defined_value(model: Model, declaration: Declaration) -> Node | None:
    """The expression that a macro, a variable or an enumerator of the model's file is defined as."""
    if macro := declaration.kind == "macro" and model.source.directive_at(declaration.offset):
        return model.syntax.node(*model.source.trimmed(*model.source.body_of(macro)))
    node = model.file.node_of(declaration)
    declarator = declarator_of(node, declaration) if declaration.kind == "variable" else None
    return initializer_of(node, declarator) if declarator else field(node, "value")
