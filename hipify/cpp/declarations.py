"""What a name declares where it stands, and from where that can be seen."""

from __future__ import annotations

from collections.abc import Collection, Iterator
from typing import Literal, NamedTuple

from hipify.cpp.nodes import (
    CLASSES,
    PARAMETERS,
    Node,
    bare_name,
    child,
    declared_name,
    field,
    inner_declarator,
    name_parts,
    span_of,
    text_of,
)
from hipify.edits import Span

Kind = Literal[
    "macro", "namespace", "namespace-alias", "using", "using-namespace", "class", "enum", "enumerator",
    "alias", "function", "variable", "parameter", "type-parameter", "value-parameter",
]  # fmt: skip
Scope = tuple[bytes, ...]
"""The names of the namespaces and classes that lead to something, outermost first."""

_NAME_PARTS = frozenset(
    {
        "qualified_identifier",
        "nested_namespace_specifier",
        "template_type",
        "template_function",
        "operator_name",
        "destructor_name",
    }
)
_NAMED: dict[str, Kind] = {
    **dict.fromkeys(CLASSES, "class"),
    "enum_specifier": "enum",
    "enumerator": "enumerator",
    "alias_declaration": "alias",
    "namespace_definition": "namespace",
    "namespace_alias_definition": "namespace-alias",
    "optional_type_parameter_declaration": "type-parameter",
}
_WITH_DECLARATORS = PARAMETERS | {
    "declaration",
    "field_declaration",
    "function_definition",
    "for_range_loop",
    "template_instantiation",
}
_LOCAL_SCOPES = frozenset(f"{kind}_statement" for kind in ("compound", "for", "if", "while", "switch")) | {
    "for_range_loop",
    "catch_clause",
    "lambda_expression",
}
_HAVE_PARAMETERS = _WITH_DECLARATORS | {
    "lambda_expression",
    "catch_clause",
    "type_definition",
    "type_descriptor",
}
_ALIASES = ("type_definition", "alias_declaration")
_STATEMENTS = frozenset({"declaration", "field_declaration", "function_definition", *_ALIASES})
DECLARING = _STATEMENTS | PARAMETERS | {"for_range_loop", "field_initializer"}


class Declaration(NamedTuple):
    name: bytes
    kind: Kind
    path: str
    offset: int
    """Of the name."""
    extent: Span
    """Of the node that declares it."""
    scope: Scope = ()
    owner: Span | None = None
    """The class that it is declared in."""
    local: Span | None = None
    """Where a local name or a parameter can be seen."""
    is_skipped: bool = False
    """No HIP build compiles it."""
    is_conditional: bool = False
    """It stands in an `#if`, or in a header that is only included in one."""
    is_hip_only: bool = False


class Lead(NamedTuple):
    """A name whose declaration holds some word."""

    name: bytes
    is_alias: bool
    """It stands for that word, or for a type that is built on it."""


class Leads(NamedTuple):
    names: frozenset[bytes]
    aliases: frozenset[bytes]

    @classmethod
    def of(cls, leads: Collection[Lead]) -> Leads:
        aliases = (name for name, is_alias in leads if is_alias)
        return cls(frozenset(name for name, _ in leads), frozenset(aliases))


def leads_of(nodes: list[Node]) -> Iterator[Lead]:
    """What is declared by the nodes around a word, unless it stands in a function."""
    is_direct, has_operator = True, False
    for node in nodes if all(each.type != "compound_statement" for each in nodes) else ():
        if node.type in _STATEMENTS or node.type in CLASSES:
            # An operator gives its result with no name but that of the object.
            is_alias = (is_direct and node.type in _ALIASES) or (has_operator and node.type in CLASSES)
            for name in names_declared(node):
                has_operator |= name.startswith(b"operator")
                yield Lead(name, is_alias)
        is_direct = is_direct and node.type not in DECLARING


def names_declared(node: Node) -> list[bytes]:
    names = [field(node, "name"), *map(declared_name, node.children_by_field_name("declarator"))]
    return [text_of(bare_name(name_parts(name)[-1])) for name in names if name]


def declared_by(path: str, nodes: list[Node], is_friend: bool = False) -> Declaration | None:
    """The declaration that the name at the start of `nodes` makes. The rest are the nodes around it."""
    token, index = nodes[0], 1
    while index < len(nodes) and nodes[index].type in _NAME_PARTS:
        index += 1
    written, outer = nodes[index - 1], nodes[index:]
    parts = [bare_name(part) for part in name_parts(written)]
    starts = [part.start_byte for part in parts]
    is_namespace = bool(outer) and outer[0].type == "namespace_definition"
    if not outer or token.start_byte not in (starts if is_namespace else starts[-1:]):
        return None
    kind, outer = _kind(written, outer)
    if kind is None:
        return None
    scope, owner, local = placement(outer[1:], is_friend)
    if kind == "function" and local and outer[0].type != "function_definition":
        kind = "variable"  # The grammar cannot tell `T x(a);` from a prototype, which is the rarer.
    if kind in ("parameter", "value-parameter") or outer[0].type == "for_range_loop":
        is_template = outer[1].type == "template_parameter_list"
        kind = "value-parameter" if is_template else kind
        holders = outer[1:] if kind == "parameter" else outer
        local = (
            local if is_template else next((span_of(n) for n in holders if n.type in _HAVE_PARAMETERS), local)
        )
    if kind == "enumerator":
        scope += (text_of(field(outer[2], "name")),) if child(outer[2], "class", "struct") else ()
    elif kind != "using":
        scope += tuple(text_of(part) for part in parts if part.start_byte < token.start_byte)
    return Declaration(text_of(token), kind, path, token.start_byte, span_of(outer[0]), scope, owner, local)


def _kind(written: Node, outer: list[Node]) -> tuple[Kind | None, list[Node]]:
    """What is declared, and the nodes from the one that declares it outwards."""
    parent = outer[0]
    if parent.type in _NAMED and field(parent, "name") == written:
        kind = _NAMED[parent.type]
        return None if kind in ("class", "enum") and not field(parent, "body") else kind, outer
    if parent.type in ("type_parameter_declaration", "variadic_type_parameter_declaration"):
        return "type-parameter", outer
    if parent.type == "using_declaration":
        return None if child(parent, "namespace") else "using", outer
    node, is_function = written, parent.type == "function_declarator"
    while outer and outer[0].type.endswith("_declarator"):
        if inner_declarator(outer[0]) != node and outer[0].type != "structured_binding_declarator":
            return None, outer
        node, outer = outer[0], outer[1:]
    if len(outer) < 2 or node not in outer[0].children_by_field_name("declarator"):
        return None, outer
    if outer[0].type not in _WITH_DECLARATORS:
        return "alias" if outer[0].type == "type_definition" else None, outer
    return "parameter" if outer[0].type in PARAMETERS else "function" if is_function else "variable", outer


def placement(outer: list[Node], is_friend: bool = False) -> tuple[Scope, Span | None, Span | None]:
    """The scope, the class and the local range of what is declared directly inside these nodes."""
    scope: Scope = ()
    owner = local = None
    for inner, node in zip([None, *outer], outer, strict=False):
        is_nearest = owner is None and local is None
        if node.type in _LOCAL_SCOPES or (inner and inner.type == "template_parameter_list"):
            local = span_of(node) if is_nearest else local
        elif is_friend and node.type in CLASSES:
            continue
        elif inner and inner.type == "field_declaration_list" and not is_anonymous_member(node):
            owner = span_of(node) if is_nearest else owner
            scope = (*(names_of(field(node, "name")) or (b"<unnamed>",)), *scope)
        elif inner and node.type == "namespace_definition" and not child(node, "inline"):
            scope = (*names_of(field(node, "name")), *scope)
        elif node.type == "function_definition" and not is_nearest:
            scope = (*names_of(declared_name(field(node, "declarator")))[:-1], *scope)
    return scope, owner, local


def names_of(name: Node | None) -> Scope:
    return tuple(text_of(bare_name(part)) for part in name_parts(name)) if name else ()


def is_anonymous_member(record: Node) -> bool:
    """A union or struct with no name and no variable, whose members belong to the scope around it."""
    holder = record.parent
    return not field(record, "name") and not (holder and field(holder, "declarator"))
