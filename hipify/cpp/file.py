"""One file with its preprocessor, its tree and its declarations; and the project's files, read on demand."""

from __future__ import annotations

from collections.abc import Mapping
from functools import cache, lru_cache

from hipify.cpp.branches import Branches
from hipify.cpp.declarations import Declaration, Scope, declared_by, placement
from hipify.cpp.memo import remembered
from hipify.cpp.nodes import Node, span_of
from hipify.cpp.preprocessor import Preprocessor
from hipify.cpp.source import USING_NAMESPACE, Source
from hipify.cpp.syntax import Syntax
from hipify.diagnostics import HipifyError
from hipify.edits import Span
from hipify.encoding import decode
from hipify.include_graph import IncludeGraph
from hipify.settings import Settings

# A tree takes some thirty times the size of its file.
_FILES_KEPT = 96

ByScope = Mapping[Scope, list[Declaration]]


class File:
    def __init__(self, source: Source, project: Project) -> None:
        self.source = source
        self.path = source.path
        self.branches = Branches(source, project.settings, project.reverse)
        self.preprocessor = Preprocessor(source, self.branches, project.graph, project.preprocessor)
        self.syntax = Syntax(source, self.preprocessor)
        self._is_optional = project.graph.is_optional(source.path)
        self._declarations: dict[bytes, list[Declaration]] = {}

    def declarations(self, name: bytes) -> list[Declaration]:
        """This file's, in order. Operators go by the name `operator`."""
        if name not in self._declarations:
            if name == USING_NAMESPACE:
                found = [
                    self._directive(node)
                    for node in self.syntax.with_token(b"namespace", "using_declaration")
                ]
            else:
                found = [self._declared_at(offset) for offset in self.source.may_declare(name)]
                defines = (
                    each for each in self.source.macro_directives.get(name, ()) if each.keyword == b"define"
                )
                found += [
                    Declaration(name, "macro", self.path, each.rest, Span(each.start, each.end))
                    for each in defines
                ]
            self._declarations[name] = sorted(
                (self._with_conditions(each) for each in found if each), key=lambda each: each.offset
            )
        return self._declarations[name]

    @remembered
    def declaration_at(self, offset: int) -> Declaration | None:
        """What the name at `offset` declares, if it is no use."""
        found = self._declared_at(offset) if self.source.could_be_declared(offset) else None
        return found and self._with_conditions(found)

    @remembered
    def node_of(self, declaration: Declaration) -> Node:
        """The node that declares it."""
        nodes = self.syntax.enclosing(declaration.offset)
        return next((node for node in nodes[1:] if span_of(node) == declaration.extent), nodes[0])

    def specifiers_of(self, node: Node, end: int) -> Span:
        """From the start of a declaration up to `end`, with the qualifiers that its node leaves out."""
        while node.parent and node.parent.type == "template_declaration":
            node = node.parent
        before = node.prev_sibling
        start = before.end_byte if before else node.parent.start_byte if node.parent else 0
        if before is None and node.parent and node.parent.parent is None:
            start = 0
        if macro := self.source.macro_body(node.start_byte):
            start = max(start, macro.start)
        return Span(min(start, node.start_byte), end)

    def _declared_at(self, offset: int) -> Declaration | None:
        macro = self.preprocessor.macro_at(offset)
        nodes = self.syntax.enclosing(offset)
        if nodes[0].start_byte != offset or nodes[0].child_count:
            return None
        found = declared_by(self.path, nodes)
        if found and found.kind == "function" and found.owner:
            head = self.specifiers_of(next(node for node in nodes if span_of(node) == found.extent), offset)
            found = declared_by(self.path, nodes, b"friend" in self.source.code[slice(*head)].split())
        if found is None or macro is None:
            return found
        if found.kind == "variable" and found.extent.end > macro.span.end and b"=" not in macro.body:
            return None  # With the semicolon that the parser was given, `a * b` reads as a declaration.
        return found._replace(local=found.local or macro.span)

    def _directive(self, node: Node) -> Declaration | None:
        scope, owner, local = placement(self.syntax.enclosing(node.start_byte)[2:])
        offset = node.start_byte
        return Declaration(
            USING_NAMESPACE, "using-namespace", self.path, offset, span_of(node), scope, owner, local
        )

    def _with_conditions(self, found: Declaration) -> Declaration:
        if not self.source.conditionals.is_conditional(found.offset):
            return found._replace(is_conditional=self._is_optional)
        return found._replace(
            is_skipped=self.preprocessor.is_skipped(found.offset),
            is_conditional=True,
            is_hip_only=self.branches.is_hip_only(found.offset),
        )


class Project:
    """What has been read of the files of an include graph. It serves every file that is translated."""

    def __init__(self, graph: IncludeGraph, settings: Settings, reverse: bool) -> None:
        self.graph = graph
        self.settings = settings
        self.reverse = reverse
        self.file = lru_cache(_FILES_KEPT)(self._read)
        self.declarations = lru_cache(1 << 12)(self._by_scope)
        self._exported = cache(self._exported_by)

    def preprocessor(self, path: str) -> Preprocessor:
        return self.file(path).preprocessor

    def _read(self, path: str) -> File:
        try:
            text = decode(self.graph.read(path)).text
        except (OSError, HipifyError):
            text = b""  # Its own translation reports that.
        return File(Source(text, path), self)

    def _by_scope(self, name: bytes, files: int) -> ByScope:
        """The declarations of a name in a set of files, but for the local ones."""
        found: dict[Scope, list[Declaration]] = {}
        for path in self.graph.paths(files):
            for declaration in self._exported(path, name):
                found.setdefault(declaration.scope, []).append(declaration)
        return found

    def _exported_by(self, path: str, name: bytes) -> list[Declaration]:
        return [each for each in self.file(path).declarations(name) if not each.local]


@lru_cache(maxsize=2)
def project_of(graph: IncludeGraph, settings: Settings, reverse: bool) -> Project:
    return Project(graph, settings, reverse)
