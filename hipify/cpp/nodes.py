"""Small questions about the nodes of a syntax tree."""

from __future__ import annotations

from collections.abc import Iterator

from tree_sitter import Node

from hipify.edits import Span

__all__ = ["Node"]

CLASSES = frozenset({"struct_specifier", "class_specifier", "union_specifier"})
PARAMETERS = frozenset(f"{kind}parameter_declaration" for kind in ("", "optional_", "variadic_"))
LOOPS = frozenset({"for_statement", "for_range_loop", "while_statement", "do_statement"})


def walk(node: Node) -> Iterator[Node]:
    """`node` and the named nodes below it, in the order of the text."""
    stack = [node]
    while stack:
        node = stack.pop()
        yield node
        stack += reversed(node.named_children)


def ancestors(node: Node) -> Iterator[Node]:
    while parent := node.parent:
        yield parent
        node = parent


def span_of(node: Node) -> Span:
    return Span(node.start_byte, node.end_byte)


def text_of(node: Node | None) -> bytes:
    """As the parser read it: with no comments, no CUDA qualifiers and empty literals."""
    return (node.text or b"") if node else b""


def field(node: Node | None, name: str, inner: str | None = None) -> Node | None:
    """The child in a field, or the child in a field of that."""
    found = node.child_by_field_name(name) if node else None
    return found.child_by_field_name(inner) if found and inner else found


def child(node: Node | None, *types: str) -> Node | None:
    """The first child of one of these types."""
    return next((each for each in node.children if each.type in types), None) if node else None


def operator_of(node: Node | None) -> bytes:
    return text_of(field(node, "operator"))


def unparenthesized(node: Node) -> Node:
    while node.type in ("parenthesized_expression", "condition_clause") and node.named_child_count == 1:
        node = node.named_children[0]
    return node


def user_of(node: Node) -> Node | None:
    """The parent of an expression, beyond any parentheses."""
    return next((each for each in ancestors(node) if each.type != "parenthesized_expression"), None)


def inner_declarator(node: Node) -> Node | None:
    """The `x[2]` of `*x[2]`, or None at the declared name."""
    if not node.type.endswith("_declarator"):
        return None
    if node.type.endswith(("reference_declarator", "parenthesized_declarator", "variadic_declarator")):
        return node.named_children[-1] if node.named_child_count else None
    return node.named_children[0] if node.type == "attributed_declarator" else field(node, "declarator")


def declared_name(declarator: Node | None) -> Node | None:
    """The name inside a declarator, with its qualifier."""
    while declarator and declarator.type.endswith("_declarator"):
        declarator = inner_declarator(declarator)
    return declarator


def name_parts(node: Node) -> list[Node]:
    """The `a`, `b<c>` and `d` of `a::b<c>::d`."""
    if node.type not in (
        "qualified_identifier",
        "nested_namespace_specifier",
        "dependent_type",
        "dependent_name",
    ):
        return [node]
    return [part for each in node.named_children for part in name_parts(each)] or [node]


def bare_name(part: Node) -> Node:
    """The `b` of `b<c>` or `~b`."""
    if part.type == "destructor_name":
        return part.named_children[0]
    return (field(part, "name") or part) if part.type.startswith("template_") else part
