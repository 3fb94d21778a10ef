"""Uses of vectors that rely on their being plain structs: `struct float4`, bindings, constants, layout.

Before: __device__ float first(const struct float4* v) { return v->x; }
After: (const float4* v)

Before: typedef double4 Place; struct Particle { int id; Place place; };
Reports: vector-alignment
"""

from __future__ import annotations

from collections.abc import Iterator
from itertools import pairwise

from hipify.cpp.model import Model
from hipify.cpp.nodes import (
    Node,
    ancestors,
    child,
    declared_name,
    field,
    operator_of,
    span_of,
    text_of,
    user_of,
)
from hipify.cpp.supplied import element_of
from hipify.cpp.types import POINTER, merged, standard_aliases, vectors
from hipify.facts import Fact, NamesVector
from hipify.rewrite import Unit, forward, reverse, survey
from hipify.rewrite.small_edits import delete_with_space, support_calls, unwrap
from hipify.rewrite.typed_names import nodes_near
from hipify.rewrite.vectors import vectors_in_view

_NAMES = {name: name for name in vectors()} | {
    alias: name for alias, name in standard_aliases().items() if name in vectors()
}
_SPELLINGS = _NAMES | {b"make_" + alias: name for alias, name in _NAMES.items()}
_OVERALIGNED = (b"double4", b"long4", b"ulong4", b"longlong4", b"ulonglong4")
_NEED_CONSTANTS = frozenset(
    {"static_assert_declaration", "array_declarator", "template_argument_list", "enumerator"}
)


@survey(*_SPELLINGS)
def find_vectors(model: Model) -> Iterator[Fact]:
    return (NamesVector(_SPELLINGS[word].decode()) for word in model.source.words & _SPELLINGS.keys())


@forward(*vectors())
def drop_struct_keyword(unit: Unit) -> None:
    """HIP's names are aliases of a template."""
    source = unit.source
    for offset in source.find(b"struct") if vectors_in_view(unit) else ():
        name = source.token_after(offset + len(b"struct"))
        end = source.next_offset(offset + len(b"struct")) + len(name)
        if name not in vectors() or source.token_after(end) in (b"{", b":") or not unit.is_open(offset):
            continue
        if source.token_after(end) == b";" and source.token_before(offset) != b"typedef":
            unit.replace(offset, end - len(name), b"using ::")
            unit.require("vectors.h")
        else:
            delete_with_space(unit, offset, offset + len(b"struct"))


@reverse(*vectors())
def restore_declarations(unit: Unit) -> None:
    for name, offset in unit.source.find_all(vectors().keys()):
        if unit.code.endswith(b"using ::", 0, offset) and unit.source.token_after(offset + len(name)) == b";":
            statement = unit.syntax.statement(offset)
            if statement.parent and statement.parent.type == "translation_unit":
                unit.replace(statement.start_byte, offset, b"struct ")


@forward()
def bind_signed_components(unit: Unit) -> None:
    """Those of char4 are `signed char` in CUDA and `char` in HIP, which a reference tells apart."""
    source, model = unit.source, unit.model
    has_chars = any(name.startswith(b"char") for name in vectors_in_view(unit))
    for _, offset in source.find_all({b"x", b"y", b"z", b"w"}) if has_chars else ():
        access = unit.syntax.enclosing(offset)[:2][-1] if source.is_member(offset) else None
        user = access and user_of(access)
        if not access or not user or not unit.is_open(access.start_byte) or not _binds(model, access, user):
            continue
        if any(each.vector and each.name.startswith(b"char") for each in model.owners_of(access)):
            unit.wrap(*span_of(access), b"hipify::as_signed(", b")")
            unit.require("vectors.h")


def _binds(model: Model, value: Node, user: Node) -> bool:
    """It has its address taken, or goes to a reference."""
    if user.type == "argument_list" and user.parent and value.parent == user:
        index = user.named_children.index(value)
        parameters = (
            each for callee in model.callees(user.parent) for each in callee.parameters[index : index + 1]
        )
        return any(b"&" in text_of(field(each, "declarator")) for each in parameters)
    if user.type == "init_declarator":
        return b"&" in text_of(field(user, "declarator"))
    return user.type == "pointer_expression" and operator_of(user) == b"&"


@reverse(b"as_signed")
def restore_components(unit: Unit) -> None:
    for call in support_calls(unit, b"as_signed"):
        unwrap(unit, call)


@forward(b"auto")
def allow_bindings(unit: Unit) -> None:
    """A value of unknown type may be a vector, and the header harms no other."""
    model = unit.model
    for binding in (
        unit.syntax.with_token(b"[", "structured_binding_declarator") if vectors_in_view(unit) else ()
    ):
        holder = next((each for each in ancestors(binding) if each.type != "reference_declarator"), None)
        elements = merged(map(element_of, model.types_of(field(holder, "right"))))
        types = elements or model.types_of(field(holder, "value"))
        may_be_vector = not types or any(each.vector or each.is_dependent for each in types)
        if may_be_vector and unit.is_open(binding.start_byte):
            unit.require("vector_bindings.h")


@forward(b"constexpr", b"static_assert")
def report_constant_components(unit: Unit) -> None:
    source, model = unit.source, unit.model
    for _, offset in source.find_all({b"x", b"y", b"z", b"w"}) if vectors_in_view(unit) else ():
        nodes = unit.syntax.enclosing(offset) if source.is_member(offset) else []
        vector = field(nodes[1], "argument") if nodes[1:] else None
        if not vector or not unit.is_open(vector.start_byte) or not _needs_constant(nodes):
            continue
        if any(each.vector and each.is_const for each in model.types_of(vector)):
            message = "a component of HIP's vectors is not a constant"
            unit.report(vector.start_byte, "vector-not-aggregate", message)


def _needs_constant(nodes: list[Node]) -> bool:
    for inner, node in pairwise(nodes):
        if node.type in _NEED_CONSTANTS or (node.type == "case_statement" and field(node, "value") == inner):
            return True
        if node.type.endswith(("declaration", "statement")):
            return text_of(child(node, "type_qualifier")) == b"constexpr"
    return False


@forward()
def report_alignment(unit: Unit) -> None:
    if {*vectors_in_view(unit)}.isdisjoint(_OVERALIGNED):
        return
    model = unit.model
    spellings = [alias for alias, name in _NAMES.items() if name in _OVERALIGNED]
    for member in (node for node in nodes_near(unit, spellings) if node.type == "field_declaration"):
        name = declared_name(field(member, "declarator"))
        found = name and model.file.declaration_at(name.start_byte)
        if not found or found.kind != "variable" or not unit.is_open(member.start_byte):
            continue
        held = (each.innermost for each in model.types_declared(found) if POINTER not in each.layers)
        vector = next((each.name.decode() for each in held if each.is_named(*_OVERALIGNED)), None)
        is_stated = text_of(field(member, "type")).endswith((b"_16a", b"_32a"))  # The tables know these.
        if vector and not is_stated and b"static" not in model.specifiers_of(found):
            message = f"{vector} is aligned to 32 bytes in HIP and to 16 in CUDA, so this layout differs"
            unit.report(member.start_byte, "vector-alignment", message)
