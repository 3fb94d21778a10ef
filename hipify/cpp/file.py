"""One file with its preprocessor, its tree and its declarations; and the project's files, read on demand."""

from __future__ import annotations

from bisect import bisect_left, insort
from collections.abc import Mapping
from functools import lru_cache

from hipify.cpp.branches import Branches
from hipify.cpp.declarations import Declaration, Lead, Leads, Scope, declared_by, leads_of, placement
from hipify.cpp.memo import remembered
from hipify.cpp.nodes import Node, span_of
from hipify.cpp.outline import USING_NAMESPACE, Outline
from hipify.cpp.parser_text import ATTRIBUTES, QUALIFIERS
from hipify.cpp.preprocessor import Preprocessor
from hipify.cpp.source import Source
from hipify.cpp.space_marks import SpaceMarks
from hipify.cpp.syntax import Syntax
from hipify.diagnostics import HipifyError
from hipify.edits import Span
from hipify.encoding import decode
from hipify.include_graph import IncludeGraph
from hipify.settings import Settings

# With its trees a file takes some thirty times its size. Beyond this many files, only small ones are kept.
_FILES_KEPT, _BYTES_KEPT = 64, 1_000_000
_KEPT = QUALIFIERS | ATTRIBUTES
_AFTER_A_DECLARED_NAME = frozenset({b"final", b"asm", b"alignas"})

ByScope = Mapping[Scope, list[Declaration]]


class File:
    def __init__(self, source: Source, project: Project) -> None:
        self.source = source
        self.path = source.path
        self.outline = Outline(source)
        self.branches = Branches(source, project.settings, project.reverse)
        self.preprocessor = Preprocessor(source, self.branches, project.graph, project.preprocessor)
        self.syntax = Syntax(source, self.preprocessor)
        self.space_marks = SpaceMarks(source, self.outline, self.preprocessor, self.syntax.text)
        self._is_optional = project.graph.is_optional(source.path)

    @remembered
    def declarations(self, name: bytes) -> list[Declaration]:
        """This file's, in order. Operators go by the name `operator`."""
        return self._declared_among(name, self._offsets_of(name))

    @remembered
    def outer_declarations(self, name: bytes) -> list[Declaration]:
        """Those that are not local, for which no function's body has to be read."""
        offsets = self._offsets_of(name)
        outside = [offset for offset in offsets if offset not in self.outline.function_bodies]
        return [each for each in self._declared_among(name, outside) if not each.local]

    @remembered
    def declarations_in(self, name: bytes, span: Span) -> list[Declaration]:
        """Those in a range, but for macros."""
        offsets = self._offsets_of(name)
        return self._declared_at_any(
            name, offsets[bisect_left(offsets, span.start) : bisect_left(offsets, span.end)]
        )

    def declarations_near(self, name: bytes, offset: int) -> list[Declaration]:
        """Those in the same declaration at namespace scope, which has every local name in view."""
        return self.declarations_in(name, self.syntax.part_at(offset))

    @remembered
    def declared_with(self, word: bytes) -> frozenset[Lead]:
        """The macros, and the names outside functions, whose declarations hold a word."""
        found, outline = set(), self.outline
        for offset in self.source.find(word):
            if macro := self.preprocessor.macro_at(offset):
                found.add(Lead(macro.name, macro.parameters is None))
            if deduced := outline.deduced_bodies.around(offset):
                found.update(leads_of(self.syntax.enclosing(self.source.previous_end(deduced.start - 1) - 1)))
            elif offset not in outline.function_bodies:
                found.update(leads_of(self.syntax.enclosing(offset)))
        return frozenset(found)

    @remembered
    def _offsets_of(self, name: bytes) -> list[int]:
        if name != USING_NAMESPACE:
            return self.source.find(name)
        return [at for at in self.source.find(b"using") if self.source.token_after(at + 5) == b"namespace"]

    def _declared_at_any(self, name: bytes, offsets: list[int]) -> list[Declaration]:
        read = self._directive if name == USING_NAMESPACE else self.declaration_at
        return list(filter(None, map(read, offsets)))

    def _declared_among(self, name: bytes, offsets: list[int]) -> list[Declaration]:
        found = self._declared_at_any(name, offsets)
        for each in self.source.macro_directives.get(name, ()):
            if each.keyword == b"define":
                macro = Declaration(name, "macro", self.path, each.rest, Span(each.start, each.end))
                insort(found, self._with_conditions(macro), key=lambda other: other.offset)
        return found

    @remembered
    def declaration_at(self, offset: int) -> Declaration | None:
        """What the name at `offset` declares, if it is no use."""
        is_possible = self.outline.could_be_declared(offset) and not self._precedes_a_name(offset)
        found = self._declared_at(offset) if is_possible else None
        return found and self._with_conditions(found)

    def _precedes_a_name(self, offset: int) -> bool:
        """As a type does. After a declared name, a word is a keyword, an attribute or a macro."""
        source = self.source
        word = source.word_at(offset)
        start = source.next_offset(offset + len(word))
        after = source.word_at(start)
        is_plain = after[:1].islower() and after not in _AFTER_A_DECLARED_NAME and word != b"operator"
        return (
            is_plain
            and source.directive_at(start) == source.directive_at(offset)
            and not self.preprocessor.is_macro(after)
        )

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
        start = max(
            start, (self.source.macro_body(node.start_byte) or self.syntax.part_at(node.start_byte)).start
        )
        return Span(min(start, node.start_byte), end)

    @remembered
    def specifiers_in(self, head: Span) -> frozenset[bytes]:
        """The words in a range, with those that its macros may stand for."""
        text = b" ".join(self.source.code_at(head.end)[slice(*head)].split())
        return frozenset(
            word for words in self.preprocessor.expansions(text, head.end, _KEPT) for word in words
        )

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

    @remembered
    def _directive(self, offset: int) -> Declaration | None:
        """The using-directive that starts at `offset`."""
        nodes = self.syntax.enclosing(offset)
        if nodes[0].start_byte != offset or not nodes[1:] or nodes[1].type != "using_declaration":
            return None
        extent, place = span_of(nodes[1]), placement(nodes[2:])
        return self._with_conditions(
            Declaration(USING_NAMESPACE, "using-namespace", self.path, offset, extent, *place)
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
        self._files: dict[str, File] = {}
        self._held = 0
        self.declarations = lru_cache(1 << 12)(self._by_scope)
        # These answers outlive the files that they come from.
        self._exported = lru_cache(1 << 14)(lambda path, name: self.file(path).outer_declarations(name))
        self._leads = lru_cache(1 << 12)(lambda path, word: self.file(path).declared_with(word))
        self.declared_with = lru_cache(1 << 8)(self._leads_in)
        self.marked_names = lru_cache(1 << 12)(lambda path: self.file(path).space_marks.names)

    def file(self, path: str) -> File:
        """Those that were used last are kept: a library of templates has hundreds of small ones."""
        found = self._files.pop(path, None)
        if found is None:
            found = self._read(path)
            self._held += len(found.source.text)
            while self._held > _BYTES_KEPT and len(self._files) >= _FILES_KEPT:
                self._held -= len(self._files.pop(next(iter(self._files))).source.text)
        self._files[path] = found
        return found

    def source(self, path: str, text: bytes) -> Source:
        """A file that is to be translated. A header is read once, for that and for its includers."""
        if path in self._files or self.graph.includers(path):
            kept = self.file(path).source
            if kept.text == text:
                return kept
        return Source(text, path)

    def file_of(self, source: Source) -> File:
        kept = self._files.get(source.path)
        return kept if kept and kept.source is source else File(source, self)

    def preprocessor(self, path: str) -> Preprocessor:
        return self.file(path).preprocessor

    def _read(self, path: str) -> File:
        try:
            text = decode(self.graph.read(path)).text
        except (OSError, HipifyError):
            text = b""  # Its own translation reports that.
        return File(Source(text, path), self)

    def _leads_in(self, word: bytes, files: int) -> Leads:
        return Leads.of([lead for path in self.graph.paths(files) for lead in self._leads(path, word)])

    def _by_scope(self, name: bytes, files: int) -> ByScope:
        """The declarations of a name in a set of files, but for the local ones."""
        found: dict[Scope, list[Declaration]] = {}
        for path in self.graph.paths(files):
            for declaration in self._exported(path, name):
                found.setdefault(declaration.scope, []).append(declaration)
        return found


@lru_cache(maxsize=2)
def project_of(graph: IncludeGraph, settings: Settings, reverse: bool) -> Project:
    return Project(graph, settings, reverse)
