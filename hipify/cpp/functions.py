"""A function's or a lambda's declaration, taken apart."""

from __future__ import annotations

from enum import Flag, auto
from typing import NamedTuple

from hipify.cpp.declarations import Declaration, declared_by
from hipify.cpp.expressions import parameter_nodes
from hipify.cpp.file import File
from hipify.cpp.nodes import Node, bare_name, declared_name, field, name_parts, span_of, text_of
from hipify.cpp.type_names import declarator_of
from hipify.edits import Span


class Space(Flag):
    """Execution spaces. A kernel is `KERNEL` alone."""

    HOST = auto()
    DEVICE = auto()
    KERNEL = auto()


_SPACES = {
    b"__host__": Space.HOST,
    b"HIPIFY_ALSO_HOST": Space.HOST,
    b"__device__": Space.DEVICE,
    b"HIPIFY_ALSO_DEVICE": Space.DEVICE,
    b"__global__": Space.KERNEL,
}


class Function(NamedTuple):
    file: File
    node: Node
    """The definition, the declaration or the lambda."""
    declaration: Declaration | None
    """None for a lambda."""
    declarator: Node | None

    @property
    def written_name(self) -> Node | None:
        """With its qualifier, and its template arguments if it is a specialization."""
        return declared_name(self.declarator) if self.declaration else None

    @property
    def name(self) -> bytes:
        """Such as `scan`, `operator+=` or `~Buffer`."""
        last = name_parts(written)[-1] if (written := self.written_name) else None
        return b"".join(text_of(field(last, "name") or last).split())

    @property
    def parameters(self) -> list[Node]:
        return parameter_nodes(self.declarator)

    @property
    def body(self) -> Node | None:
        return field(self.node, "body")

    @property
    def template_parameters(self) -> Node | None:
        """Its own list. That of an explicit specialization is empty."""
        holder = self.node.parent
        return field(holder, "parameters") if holder and holder.type == "template_declaration" else None

    @property
    def is_instance(self) -> bool:
        """It is an explicit specialization or instantiation."""
        listed = self.template_parameters
        return self.node.type == "template_instantiation" or bool(listed and not listed.named_child_count)

    @property
    def head(self) -> Span:
        """Where its qualifiers stand: before the name, or after a lambda's captures."""
        if written := self.written_name:
            return self.file.specifiers_of(self.node, written.start_byte)
        return Span(
            span_of(field(self.node, "captures") or self.node).end, span_of(self.body or self.node).start
        )

    @property
    def specifiers(self) -> frozenset[bytes]:
        return self.file.specifiers_in(self.head)

    @property
    def written_space(self) -> Space | None:
        """What its own qualifiers say, which may be nothing. None if an unknown macro stands among them."""
        space = Space(0)
        for word in self.specifiers & _SPACES.keys():
            space |= _SPACES[word]
        start, end = self.head
        return None if not space and self.file.syntax.text.foreign_macros.overlaps(start, end) else space


def declared_function(file: File, declaration: Declaration) -> Function:
    node = file.node_of(declaration)
    return Function(file, node, declaration, declarator_of(node, declaration))


def defined_function(file: File, node: Node) -> Function:
    """For the node of a definition or a lambda."""
    declarator = field(node, "declarator")
    name = declared_name(declarator) if node.type == "function_definition" else None
    if name is None:
        return Function(file, node, None, declarator)
    last = bare_name(name_parts(name)[-1])
    offset = last.start_byte
    found = file.declaration_at(offset) or declared_by(file.path, file.syntax.enclosing(offset))
    unnamed = Declaration(text_of(last), "function", file.path, offset, span_of(node))
    return Function(file, node, found or unnamed, declarator)
