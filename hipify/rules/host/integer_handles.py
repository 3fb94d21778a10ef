"""Textures, surfaces and cuFFT's plans are integers in CUDA, and pointers of three types in HIP.

Before: void release(cudaSurfaceObject_t picture) { cudaDestroyTextureObject(picture); }
After: hipDestroyTextureObject((hipTextureObject_t)(uintptr_t)(picture))

Before: cufftHandle plan = -1;
After: plan = (hipfftHandle)(uintptr_t)(-1);
"""

from __future__ import annotations

from collections.abc import Iterator

from hipify.cpp.expressions import arguments_of
from hipify.cpp.initializers import conversions
from hipify.cpp.model import Model
from hipify.cpp.nodes import Node, bare_name, field, operator_of, span_of, text_of
from hipify.cpp.types import POINTER, Type, Types, only
from hipify.rewrite import Unit, forward
from hipify.rewrite.typed_names import nodes_near

_TEXTURE, _SURFACE = b"hipTextureObject_t", b"hipSurfaceObject_t"
_IN_HIP = {
    **dict.fromkeys([b"cudaTextureObject_t", b"CUtexObject"], _TEXTURE),
    **dict.fromkeys([b"cudaSurfaceObject_t", b"CUsurfObject"], _SURFACE),
    b"cufftHandle": b"hipfftHandle",
}
# A function may keep its handles in integers throughout.
_WORDS = (
    *_IN_HIP,
    *(
        b"cuda%s%sObject" % (verb, kind)
        for verb in (b"Create", b"Destroy")
        for kind in (b"Texture", b"Surface")
    ),
    *b"tex1D tex1Dfetch tex2D tex3D".split(),
    *(b"surf%dD%s" % (rank, verb) for rank in (1, 2, 3) for verb in (b"read", b"write")),
)
_WIDE = b"(uintptr_t)"


@forward()
def cast_handles(unit: Unit) -> None:
    for value, wanted in _meetings(unit.model, nodes_near(unit, _WORDS)):
        target = only(wanted)
        is_wanted = target and (target.name in _IN_HIP or _is_wide(target.innermost))
        given = unit.model.type_of(value) if is_wanted and unit.is_open(value.start_byte) else None
        if target and given and (cast := _cast(given, target)) and text_of(value) != b"0":
            unit.wrap(*span_of(value), cast + b"(", b")")
            unit.include("stdint.h")


def _is_wide(held: Type) -> bool:
    return held.is_integer and held.scalar is not None and held.scalar.size == 8


def _cast(given: Type, wanted: Type) -> bytes:
    old, new = _IN_HIP.get(given.name), _IN_HIP.get(wanted.name)
    if old == new or len(given.layers) != len(wanted.layers):
        return b""
    if given.layers:
        is_handle = new in (_TEXTURE, _SURFACE) and (old or _is_wide(given.innermost))
        return b"(%s*)" % new if is_handle and new and not given.is_const else b""
    if new:
        return b"(%s)%s" % (new, _WIDE) if old or given.is_integer else b""
    return _WIDE


def _meetings(model: Model, nodes: list[Node]) -> Iterator[tuple[Node, Types]]:
    """Each value with the type that it is converted to, or compared with."""
    yield from conversions(model, nodes)
    for node in nodes:
        if node.type == "call_expression" and text_of(node).startswith(b"static_cast"):
            yield from ((each, model.types_of(node)) for each in arguments_of(node))
        elif node.type == "call_expression":
            yield from _handle_argument(model, node)
        elif node.type == "binary_expression" and operator_of(node) in (b"==", b"!="):
            sides = node.named_children
            for handle, other in (sides, sides[::-1]) if len(sides) == 2 else ():
                if any(each.is_named(*_IN_HIP) for each in model.types_of(handle)):
                    yield other, model.types_of(handle)
                    break
        elif node.type == "binary_expression" and operator_of(node) in (b"<", b">", b"<=", b">="):
            for side in node.named_children:
                if any(_IN_HIP.get(each.name) in (_TEXTURE, _SURFACE) for each in model.types_of(side)):
                    yield side, (Type(b"unsigned long"),)


def _handle_argument(model: Model, call: Node) -> Iterator[tuple[Node, Types]]:
    """That of one of CUDA's functions for textures and surfaces."""
    name, arguments = text_of(bare_name(field(call, "function") or call)), arguments_of(call)
    is_texture = name.startswith((b"tex1D", b"tex2D", b"tex3D", b"texCube")) or b"TextureObject" in name
    is_surface = name.startswith((b"surf1D", b"surf2D", b"surf3D", b"surfCube")) or b"SurfaceObject" in name
    if (is_texture or is_surface) and not model.lookup(call.start_byte):
        handle = Type(b"cudaTextureObject_t" if is_texture else b"cudaSurfaceObject_t")
        if name.startswith(b"cudaCreate"):
            yield from ((each, (handle._replace(layers=(POINTER,)),)) for each in arguments[:1])
        else:
            # A value or an address may come first.
            first = model.type_of(arguments[0]) if arguments else None
            index = name.endswith(b"write") or bool(first and first.layers)
            yield from ((each, (handle,)) for each in arguments[index : index + 1])
