"""Let wmma lay fragments out for AMD's matrix cores, in a source that cannot tell.

CUDA leaves open which lane holds which element, but programs rely on what NVIDIA's GPUs do, so that is the
default. It costs a shuffle for each register of each product.

Before:
    #include <mma.h>
    __device__ void f(nvcuda::wmma::fragment<nvcuda::wmma::accumulator, 16, 16, 16, float>& sums) {
      for (int i = 0; i < sums.num_elements; ++i) sums.x[i] *= 2;
    }
After: wmma_any_layout.h
"""

from __future__ import annotations

from collections.abc import Iterator

from hipify.cpp.flow import called_name, is_assigned
from hipify.cpp.model import Model
from hipify.cpp.nodes import Node, ancestors, field, operator_of, span_of, text_of, user_of, walk
from hipify.cpp.types import Type
from hipify.facts import Includes
from hipify.rewrite import Unit, forward

_WORDS = frozenset({b"wmma", b"fragment", b"mma_sync", b"load_matrix_sync", b"store_matrix_sync"})
_COUNTS = frozenset({b"num_elements", b"num_storage_elements"})
_JUMPS = ("break_statement", "return_statement", "goto_statement")


@forward()
def free_the_layout(unit: Unit) -> None:
    if Includes("mma.h") not in unit.facts or unit.context.role != "source":
        return
    has_unseen_headers = unit.context.graph is None and any(each.quoted for each in unit.source.includes)
    models = [] if has_unseen_headers else list(unit.model.in_view())
    if any(b"fragment" in each.source.words for each in models) and not any(map(_can_tell, models)):
        unit.require("wmma_any_layout.h")


def _can_tell(model: Model) -> bool:
    source = model.source
    loops = [loop for loop in _loops_over_elements(model) if _treats_all_alike(model, loop)]
    places = [*_uses_of_x(model), *(offset for _, offset in source.find_all(_COUNTS))]
    if not source.words.isdisjoint(_WORDS):
        places += (node.start_byte for node in _seen_as_bytes(model) if _is_fragment(model, node))
    return any(
        not any(loop.start_byte <= place < loop.end_byte for loop in loops)
        for place in places
        if not model.preprocessor.is_skipped(place)
    )


def _is_fragment(model: Model, node: Node | None) -> bool:
    return any(each.base == b"fragment" for each in model.types_of(node))


def _uses_of_x(model: Model) -> Iterator[int]:
    """Of a fragment, or of what may be one and is used as an array."""
    source = model.source
    names_wmma = not source.words.isdisjoint(_WORDS)
    for offset in filter(source.is_member, source.find(b"x")):
        member = model.syntax.node(offset)
        access = member.parent if member and member.type == "field_identifier" else None
        is_array = source.token_after(offset + 1) == b"[" or bool(access and _is_cast_to_pointer(access))
        owners = model.owners_of(access) if access and (is_array or names_wmma) else ()
        is_unknown = not owners or any(each.is_dependent and not each.declaration for each in owners)
        if (is_array and is_unknown) or any(each.base == b"fragment" for each in owners):
            yield offset


def _is_cast_to_pointer(node: Node) -> bool:
    user = user_of(node)
    if user and user.type == "argument_list":
        return user.parent is not None and called_name(user.parent) == b"reinterpret_cast"
    return user is not None and user.type == "cast_expression" and b"*" in text_of(field(user, "type"))


def _seen_as_bytes(model: Model) -> Iterator[Node]:
    """The expressions that are cast or have their address taken, and the members of unions."""
    syntax = model.syntax
    nodes = [field(each, "argument") for each in syntax.with_token(b"&", "pointer_expression")]
    nodes += (field(each, "value") for each in syntax.with_token(b"(", "cast_expression"))
    for _, offset in model.source.find_all({b"reinterpret_cast", b"bit_cast", b"memcpy"}):
        if call := syntax.call(offset):
            nodes += (syntax.node(*each) for each in call.arguments)
    for union in syntax.with_token(b"union", "union_specifier"):
        nodes += (each for each in walk(union) if each.type == "field_identifier")
    return filter(None, nodes)


def _loops_over_elements(model: Model) -> set[Node]:
    source = model.source
    indexed = (at for at in source.find(b"x") if source.token_after(at + 1) == b"[" and source.is_member(at))
    around = ((each for each in model.syntax.enclosing(at) if each.type == "for_statement") for at in indexed)
    return {loop for loops in around if (loop := next(loops, None))}


def _treats_all_alike(model: Model, loop: Node) -> bool:
    """It is `for (int i = 0; i < a.num_elements; ++i) a.x[i] = f(b.x[i])`, with no other use of `i`."""
    start, condition = field(loop, "initializer", "declarator"), field(loop, "condition")
    index, bound, body = text_of(field(start, "declarator")), field(condition, "right"), field(loop, "body")
    steps = (b"++" + index, index + b"++", index + b"+=1")
    if not body or not bound or model.value_of(field(start, "value")) != 0:
        return False
    if text_of(field(condition, "left")) != index or operator_of(condition) not in (b"<", b"!="):
        return False
    if b"".join(text_of(field(loop, "update")).split()) not in steps:
        return False
    nodes = list(walk(body))
    elements = [each for each in nodes if _owner(each) and _index_of(each) == index]
    indices = sum(each.type == "identifier" and text_of(each) == index for each in nodes)
    arrays = sum(
        each.type == "field_identifier" and text_of(each) == b"x" and _is_indexed(each) for each in nodes
    )
    return (
        indices == arrays == len(elements)
        and not any(each.type in _JUMPS or _escapes(model, each, elements, body) for each in nodes)
        and _are_laid_out_alike(model, list(map(_owner, elements)), bound)
    )


def _owner(node: Node) -> Node | None:
    """The `a` of `a.x[i]`."""
    access = field(node, "argument") if node.type == "subscript_expression" else None
    return field(access, "argument") if text_of(field(access, "field")) == b"x" else None


def _index_of(element: Node) -> bytes:
    return text_of(field(element, "indices"))[1:-1].strip()


def _is_indexed(member: Node) -> bool:
    return [each.type for each in ancestors(member)][:2] == ["field_expression", "subscript_expression"]


def _escapes(model: Model, node: Node, elements: list[Node], body: Node) -> bool:
    """An element's value may reach something else than the elements of its index."""
    if node.type == "expression_statement":
        return any(each.type != "assignment_expression" for each in node.named_children)
    if node.type == "pointer_expression" and operator_of(node) == b"&":
        return True
    if not is_assigned(node) or node in elements:
        return False
    declared = model.lookup(node.start_byte) if node.type == "identifier" else []
    return not declared or not all(span_of(body).start <= each.offset < body.end_byte for each in declared)


def _are_laid_out_alike(model: Model, owners: list[Node | None], bound: Node) -> bool:
    """And the loop takes all of their elements."""
    last = model.source.token_before(bound.end_byte)
    is_counted = bound.type in ("field_expression", "qualified_identifier") and last in _COUNTS
    owners = owners + [field(bound, "argument")] * (is_counted and bound.type == "field_expression")
    if is_counted and len(set(map(text_of, owners))) == 1:
        return True
    roles = {_role(model.type_of(each)) for each in owners}
    if roles == {b"accumulator"}:
        return is_counted or model.value_of(bound) == 8
    return is_counted and len(roles) == 1 and None not in roles


def _role(fragment: Type | None) -> bytes | None:
    """Such as `matrix_a`, or the template's parameter that stands for a fragment."""
    if fragment and fragment.base == b"fragment" and fragment.arguments:
        use = fragment.arguments[0]
        return use[0].base if isinstance(use, tuple) and len(use) == 1 else None
    return fragment.name if fragment and fragment.is_dependent else None
