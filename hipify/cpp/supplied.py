"""The types of literals, and of the variables, members and functions that C++ and CUDA supply."""

from __future__ import annotations

from collections.abc import Callable
from functools import cache

from hipify.cpp.conditions import integer
from hipify.cpp.nodes import Node, text_of
from hipify.cpp.types import FUNCTION, POINTER, Type, Types, common, merged, sizes, standard_aliases
from hipify.tables.files import read_rows

_LITERALS = {
    "true": Type(b"bool"),
    "false": Type(b"bool"),
    "char_literal": Type(b"char"),
    "null": Type(b"void", (POINTER,)),
    "sizeof_expression": Type(b"unsigned long"),
    "alignof_expression": Type(b"unsigned long"),
    **dict.fromkeys(["string_literal", "concatenated_string"], Type(b"char", (POINTER,), is_const=True)),
}
# Templates whose first argument is what a subscript, `*` or `->` gives.
_HOLDERS = frozenset(
    b"vector array deque list span initializer_list valarray host_vector device_vector universal_vector"
    b" unique_ptr shared_ptr device_ptr optional".split()
)
_ELEMENT_MEMBERS = frozenset({b"at", b"front", b"back", b"value"})


@cache
def _table(kind: str) -> dict[bytes, bytes]:
    rows = read_rows("language/supplied.tsv", 3)
    return {
        name.encode(): result.encode() for of, result, names in rows if of == kind for name in names.split()
    }


def literal_type(node: Node) -> Types:
    if node.type != "number_literal":
        return (_LITERALS[node.type],) if node.type in _LITERALS else ()
    text = text_of(node).lower().lstrip(b"-+")
    value = integer(text)
    if value is None:
        return (Type({b"f": b"float", b"l": b"long double"}.get(text[-1:], b"double")),)
    suffix = text[len(text.rstrip(b"ul")) :]
    may_be_unsigned = b"u" in suffix or text.startswith(b"0")
    bits = 64 if b"l" in suffix or value >> (31 + may_be_unsigned) else 32
    size = b"long long" if b"ll" in suffix else b"long" if bits == 64 else b"int"
    return (Type(b"unsigned " + size if b"u" in suffix or value >> (bits - 1) else size),)


@cache
def spellings_of(*names: bytes) -> frozenset[bytes]:
    """The words of C++ and CUDA that name these types."""
    aliases = (alias for alias, name in standard_aliases().items() if name in names)
    return frozenset({*aliases, *(name.split()[-1] for name in names)})


def functions_giving(*names: bytes) -> set[bytes]:
    """Those of C++ and CUDA whose result has one of these types, whatever their arguments."""
    listed = {function for function, result in _table("function").items() if result in names}
    return listed | {b"make_" + word for word in spellings_of(*names)}


def variable_type(name: bytes) -> Types:
    return (Type(_table("variable")[name]),) if name in _table("variable") else ()


def element_of(owner: Type) -> Types:
    """What a subscript, `*` or `->` gives."""
    if owner.target:
        return (owner.target,)
    if owner.base in _HOLDERS and not owner.declaration and owner.arguments:
        return owner.arguments[0] if isinstance(owner.arguments[0], tuple) else ()
    return (Type(b"", is_dependent=True),) if owner.is_dependent else ()


def member_of(owner: Type, name: bytes) -> Types:
    if name in (b"x", b"y", b"z", b"w") and not owner.is_dependent:
        halves = {b"__half2": b"__half", b"__nv_bfloat162": b"__nv_bfloat16", b"dim3": b"unsigned int"}
        return (
            (owner.vector.component,)
            if owner.vector
            else (Type(halves[owner.name]),)
            if owner.name in halves
            else ()
        )
    if owner.base in _HOLDERS and not owner.declaration:
        layers = (
            (FUNCTION, POINTER)
            if name in (b"data", b"get")
            else (FUNCTION,)
            if name in _ELEMENT_MEMBERS
            else None
        )
        if layers:
            return tuple(each._replace(layers=layers + each.layers) for each in element_of(owner))
        return (Type(b"unsigned long", (FUNCTION,)),) if name == b"size" else ()
    if owner.is_dependent:
        return (Type(b"", is_dependent=True),)
    return (Type(_table("member")[name]),) if name in _table("member") and not owner.declaration else ()


def result_of(function: bytes, arguments: Callable[[], list[Types]]) -> Types:
    """What a function or a constructor gives that the project does not declare."""
    made = function.removeprefix(b"make_")
    made = standard_aliases().get(made, made)
    result = made if made in sizes() else _table("function").get(function)
    if result == b"(common)":
        first, *others = arguments() or [()]
        return merged((a,) if a == b else common(a, b) for a in first for b in (others or [first])[0])
    if result == b"(target)":
        return merged(map(element_of, (arguments() or [()])[0]))
    return (Type(result),) if result else ()
