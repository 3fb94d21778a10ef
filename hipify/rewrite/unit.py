"""One file on its way through the rules: what they can ask about it and do to it."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Set
from functools import cached_property

from hipify.cpp.conditionals import Branch
from hipify.cpp.model import Model
from hipify.cpp.source import Source
from hipify.cpp.suppressions import Suppressions
from hipify.cpp.syntax import Call
from hipify.diagnostics import Diagnostic, Severity, only_if
from hipify.edits import Edit, Slot, Span, wrapping
from hipify.facts import CompiledByNvcc, DeviceCode, FileContext, Need, Sees
from hipify.rewrite.evidence import DEVICE_WORDS
from hipify.rewrite.own_names import OwnNames
from hipify.settings import Settings
from hipify.tables.diagnostics import catalogue
from hipify.tables.headers import header_table
from hipify.tables.names import name_table

_FREE, _CLAIMED, _OFF = 0, 1, 2
_CLAIM = bytes.maketrans(bytes([_FREE]), bytes([_CLAIMED]))


def inline_support(source: Source) -> list[Branch]:
    """The support headers that stand in this file itself."""
    branches = source.conditionals.branches
    return [
        b for b in branches if b.condition.startswith(b"!defined HIPIFY_") and b.condition.endswith(b"_H")
    ]


def untouchable(source: Source, suppressions: Suppressions) -> list[Span]:
    """Where translation is switched off, and the support headers, which are HIP already."""
    return [*suppressions.off, *(Span(each.directive.start, each.end) for each in inline_support(source))]


class Unit:
    """Offsets always refer to the original text. Edits are collected, and spliced in at the end."""

    def __init__(self, source: Source, context: FileContext, settings: Settings) -> None:
        self.source = source
        self.code = source.code
        self.text = source.text
        self.model = Model(source, settings, context.reverse, context.graph, context.types)
        self.syntax = self.model.syntax
        self.preprocessor = self.model.preprocessor
        self.context = context
        self.facts = context.facts
        self.settings = settings
        self.names = name_table(settings)
        self.headers = header_table(settings)
        self.branches = self.model.branches
        self.own = OwnNames(self.model, context.facts)
        self.written_for_hip = False
        self.edits: list[Edit] = []
        self.diagnostics: list[Diagnostic] = []
        self.needs = set(context.inherited)
        self.support: set[str] = set()
        self.counts: Counter[tuple[str, str, str]] = Counter()
        self._suppressions = Suppressions(source.text, source.code)
        self._state = bytearray(len(source.text) + 1)
        for start, end in untouchable(source, self._suppressions):
            end = min(end, len(source.text))
            self._state[start:end] = bytes([_OFF]) * (end - start)

    # Asking

    def uses(self, *words: bytes) -> Iterator[int]:
        """The offsets at which these words are CUDA's and still free to rewrite.

        Left out are members, the project's own names, tokens that another rule claimed, regions that
        are switched off and, going forward, branches that were written for HIP.
        """
        return (offset for word in words for offset in self.source.find(word) if self.is_cudas(offset))

    def is_cudas(self, offset: int) -> bool:
        """The test behind `uses`, for one identifier."""
        return self.is_open(offset) and not self.source.is_member(offset) and not self.is_own(offset)

    def uses_of(self, words: Set[bytes]) -> Iterator[tuple[bytes, int]]:
        """`uses` for a large set of words."""
        return ((word, offset) for word in sorted(self.source.words & words) for offset in self.uses(word))

    def calls(self, *words: bytes) -> Iterator[Call]:
        """The `uses` that have an argument list, less the function's own prototypes and definitions."""
        for offset in filter(self.source.is_code, self.uses(*words)):
            declared = self.model.file.declaration_at(offset)
            if not (declared and declared.kind == "function") and (call := self.syntax.call(offset)):
                yield call

    def is_open(self, offset: int) -> bool:
        """A rule about CUDA's meaning may act here."""
        return self.is_free(offset) and (self.context.reverse or not self.branches.is_hip_only(offset))

    def is_free(self, offset: int) -> bool:
        """No rule has replaced or claimed this byte, and translation is not switched off."""
        return self._state[offset] == _FREE

    def free_among(self, offsets: list[int]) -> list[int]:
        state = self._state
        return [offset for offset in offsets if state[offset] == _FREE]

    def is_own(self, offset: int) -> bool:
        """The identifier at `offset` names something that the project declares."""
        word = self.source.word_at(offset)
        rows = self.names.by_hip.get(word, [None]) if self.context.reverse else [self.names.get(word)]
        return self.own.is_own(offset, word, rows[0])

    def is_dead(self, offset: int) -> bool:
        return self.preprocessor.is_skipped(offset)

    def sees(self, library: str) -> bool:
        """The translation unit includes a header of it."""
        return Sees(library) in self.facts

    @property
    def is_compiled_by_nvcc(self) -> bool:
        return CompiledByNvcc() in self.facts

    @cached_property
    def may_have_device_code(self) -> bool:
        """A host source does not, though a header that it includes has some."""
        if DeviceCode() not in self.facts:
            return False
        if self.is_compiled_by_nvcc or not self.source.words.isdisjoint(DEVICE_WORDS):
            return True
        behind = map(self.preprocessor.words_behind, self.preprocessor.macros_in_use)
        return not all(map(DEVICE_WORDS.isdisjoint, behind))

    @property
    def is_c(self) -> bool:
        return self.source.suffix == ".c" and not self.is_compiled_by_nvcc

    # Editing

    def replace(self, start: int, end: int, text: bytes) -> None:
        """Also claims the range, so later rules skip it: keep it small."""
        if self._state[start] != _OFF:
            self.claim(start, end)
            if text != self.text[start:end]:
                self.edits.append(Edit(start, end, text))

    def rename(self, offset: int, text: bytes) -> None:
        """Replace the word at `offset`."""
        self.replace(offset, offset + len(self.source.word_at(offset)), text)

    def insert(self, offset: int, text: bytes, slot: Slot = Slot.PLAIN) -> None:
        if self._state[offset] != _OFF or not offset or self._state[offset - 1] != _OFF:
            self.edits.append(Edit(offset, offset, text, slot))

    def wrap(self, start: int, end: int, before: bytes, after: bytes) -> None:
        """Put text around a range, whose inside other rules can still edit."""
        if self._state[start] != _OFF:
            self.edits += wrapping(start, end, before, after)

    def claim(self, start: int, end: int | None = None) -> None:
        """Keep later rules, the renaming among them, off a range or the word at `start`."""
        end = start + len(self.source.word_at(start)) if end is None else end
        self._state[start:end] = self._state[start:end].translate(_CLAIM)

    def require(self, header: str) -> None:
        """Include a support header, such as `warp.h`, at the top of the file."""
        self.needs.add(Need("support", header))

    def include(self, header: str) -> None:
        """Include a system header, such as `cstdint`, at the top of the file."""
        self.needs.add(Need("include", header))

    def define(self, macro: str) -> None:
        """Define a macro at the top of the file, before any include."""
        self.needs.add(Need("define", macro))

    # Reporting

    def count(self, cuda: str, hip: str, library: str) -> None:
        """Record a use for the porting report. An empty `hip` says that it needs a person."""
        self.counts[cuda, hip, library] += 1

    def report(self, offset: int, code: str, message: str) -> None:
        """The code's entry in `mappings/diagnostics/` gives the severity."""
        self.report_as(offset, catalogue()[code].severity, code, message)

    def suspect(self, offset: int, code: str, message: str) -> None:
        """An error that may not apply, which is a warning."""
        self.report_as(offset, "warning", code, message)

    def report_as(self, offset: int, severity: Severity, code: str, message: str) -> None:
        line, column = self.source.position(offset)
        if (
            self._state[offset] == _OFF
            or code in self.settings.ignore
            or self._suppressions.ignores(line, code)
        ):
            return
        if severity != "note" and not self.context.reverse and self.model.switches.is_off(offset):
            severity, message = "note", f"{message} (in a branch that a HIP build skips)"
        elif severity == "error" and (switch := self.model.switches.switch_of(offset)):
            message = only_if(switch.decode(errors="replace"), message)
        self.diagnostics.append(Diagnostic(self.context.path, line, column, severity, code, message))
