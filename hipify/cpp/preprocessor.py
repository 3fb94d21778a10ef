"""Which macros are in force at a place, which `#if` branches are taken, and what a macro's use expands to."""

from __future__ import annotations

from collections.abc import Callable, Container, Iterable, Iterator
from functools import cached_property, lru_cache, partial
from typing import NamedTuple

from hipify.cpp import macros
from hipify.cpp.branches import Branches
from hipify.cpp.conditionals import Branch
from hipify.cpp.conditions import State, Values, evaluate
from hipify.cpp.directives import Directive
from hipify.cpp.macros import Macro
from hipify.cpp.memo import remembered
from hipify.cpp.source import Source
from hipify.include_graph import Configuration, IncludeGraph, Key
from hipify.tables.macros import guard_table
from hipify.tables.names import name_table

# A macro with more definitions, or a condition that rests on a longer chain of others, is unknown.
_MOST_DEFINITIONS = 32
_LONGEST_CHAIN = 12


class _Candidates(NamedTuple):
    """The definitions that may be in force, with None for an `#undef`."""

    macros: list[Macro | None]
    is_certain: bool
    """One of them is in force."""


class Preprocessor:
    """A file is read once for the device, once for the host and, unless it is a GPU source, once by a plain
    compiler. These are its passes. An answer that is not the same in all of them is unknown."""

    def __init__(
        self, source: Source, branches: Branches, graph: IncludeGraph, load: Callable[[str], Preprocessor]
    ) -> None:
        self._source = source
        self._branches = branches
        self._graph = graph
        self._load = load
        self._configuration = graph.configuration(source.path, branches.settings)
        self._passes = range(2 if source.suffix in (".cu", ".hip") else 3)
        self._verdicts: dict[tuple[Branch, int], bool | None] = {}
        self._parsed: dict[Directive, Macro] = {}
        self._depth = 0

    def is_compiled(self, offset: int) -> bool | None:
        """Whether a HIP build compiles this place. None if that depends on a pass or an unknown macro."""
        return self._is_compiled(self._source.after_last_directive(offset))

    @remembered
    def _is_compiled(self, offset: int) -> bool | None:
        verdicts = {self._reaches(offset, -1, each) for each in self._passes}
        return verdicts.pop() if len(verdicts) == 1 else None

    def is_skipped(self, offset: int) -> bool:
        return self.is_compiled(offset) is False

    def is_compiled_for(self, offset: int, *, device: bool) -> bool | None:
        """`is_compiled` for the device's pass alone, or the host's."""
        return self._reaches(offset, -1, 0 if device else 1)

    def is_skipped_given(self, offset: int, values: Values, more: Iterable[Macro] = ()) -> bool:
        """The place is skipped if these macros, which a header beyond the project defines, are as given."""
        given = {macro.name: macro for macro in more}

        def holds(arm: Branch) -> bool | None:
            return evaluate(arm.condition, values, lambda name: given.get(name) or self._state(name, arm, 1))

        return any(branch.is_taken(holds) is False for branch in self._source.conditionals.around(offset))

    @remembered
    def is_macro(self, name: bytes) -> bool:
        """Something in the translation unit defines or undefines it, wherever and whenever."""
        return name in self._source.macro_directives or name in self._given or bool(self._definers(name))

    @remembered
    def all_definitions(self, name: bytes) -> list[Macro]:
        """In the translation unit, whether they are in force or not."""
        files = self, *map(self._load, self._graph.paths(self._definers(name), _MOST_DEFINITIONS))
        found = (each._macro(line) for each in files for line in each._source.macro_directives.get(name, ()))
        return list(filter(None, found))

    @remembered
    def words_behind(self, name: bytes) -> set[bytes]:
        """The tokens of a macro's definitions, and of the macros among those."""
        pending, found = [name], set[bytes]()
        for macro in pending:
            fresh = {word for each in self._known(macro) for word in each.body} - found
            found |= fresh
            pending += filter(self.is_macro, fresh)
        return found

    def may_stand_alone(self, name: bytes) -> bool:
        """The macro may take no arguments, and is no number."""
        bodies = (each.body for each in self._known(name) if each.parameters is None)
        return any(body and not body[0][:1].isdigit() for body in bodies)

    def _known(self, name: bytes) -> list[Macro]:
        """`all_definitions`, and the build's."""
        return [*self.all_definitions(name), *filter(None, [self._given.get(name)])]

    def can_be_switch(self, name: bytes) -> bool:
        """Compilers define the reserved names, and other headers their guards and versions."""
        if not name[:1].isalpha() or any(part in name for part in (b"VERSION", b"MAJOR", b"MINOR")):
            return False
        return name not in guard_table() and not name_table(self._branches.settings).get(name)

    def definitions(self, name: bytes, offset: int, *, device: bool = False) -> list[Macro]:
        """Those that may be in force at `offset`, in any pass or in the device's."""
        if not self.is_macro(name):
            return []
        return self._definitions(name, self._where_expanded(offset), device)

    @remembered
    def _definitions(self, name: bytes, offset: int, device: bool) -> list[Macro]:
        found = (self._candidates(name, offset, each).macros for each in ([0] if device else self._passes))
        return list(dict.fromkeys(macro for candidates in found for macro in candidates if macro))

    def is_defined(self, name: bytes, offset: int, *, device: bool = False) -> bool | None:
        offset = self._where_expanded(offset)
        states = (self._state_at(name, offset, each) for each in ([0] if device else self._passes))
        answers = {state if state is None else bool(state) for state in states}
        return answers.pop() if len(answers) == 1 else None

    def expansions(
        self,
        text: bytes,
        offset: int,
        keep: Container[bytes] = (),
        *,
        device: bool = False,
        instead: Macro | None = None,
    ) -> list[list[bytes]]:
        """The tokens of `text` as if it stood at `offset`. Several where a macro has several definitions.

        The macros in `keep` are not expanded. The list is empty if the expansion does not end soon.
        `instead` takes the place of the macro of its name.
        """
        words = macros.tokens(text)
        if not any(map(self.is_macro, words)):
            return [words]
        known: dict[bytes, list[Macro]] = {}

        def find(choice: int, name: bytes) -> Macro | None:
            if name in keep or not self.is_macro(name):
                return None
            if instead and name == instead.name:
                return instead
            if name not in known:
                known[name] = self.definitions(name, offset, device=device)
            return known[name][min(choice, len(known[name]) - 1)] if known[name] else None

        found: list[list[bytes] | None] = []
        while len(found) < max([1, *map(len, known.values())]):
            found.append(macros.expand(words, partial(find, len(found))))
        return [] if None in found else [list(each) for each in dict.fromkeys(tuple(f or ()) for f in found)]

    def _where_expanded(self, offset: int) -> int:
        """A macro's body is expanded where it is used, for which its last use in the file stands."""
        source = self._source
        if source.macro_body(offset) and (macro := self.macro_at(offset)):
            uses = (at for at in reversed(source.find(macro.name)) if not source.directive_at(at))
            offset = next(uses, len(source.code))
        return source.after_last_directive(offset)

    def uses_standing_for(self, word: bytes) -> list[int]:
        """Where this file has a word, or an object-like macro whose expansion holds it."""
        source = self._source
        found = list(source.find(word))
        for name in self.macros_in_use - {word}:
            bodies = (each.body for each in self._known(name) if each.parameters is None)
            if any(each == word or self.is_macro(each) for body in bodies for each in body) and any(
                word in each for each in self.expansions(name, source.find(name)[-1], [word])
            ):
                found += source.find(name)
        return sorted(filter(source.is_code, found))

    @cached_property
    def macros_in_use(self) -> frozenset[bytes]:
        """The words of this file that are macros somewhere in its translation unit."""
        source = self._source
        named = source.words & self._graph.macros | source.macro_directives.keys() | self._given.keys()
        return frozenset(filter(self.is_macro, source.words & named))

    def macro_at(self, offset: int) -> Macro | None:
        """The macro whose `#define` holds `offset`."""
        directive = self._source.directive_at(offset)
        return self._macro(directive) if directive else None

    def _macro(self, directive: Directive) -> Macro | None:
        if directive.keyword == b"define" and directive not in self._parsed:
            self._parsed[directive] = macros.definition(self._source, directive)
        return self._parsed.get(directive)

    # Branches

    def _reaches(self, place: int, use: int, reading: int) -> bool | None:
        """Whether `place` is compiled in a pass, given that `use` is."""
        conditionals = self._source.conditionals
        shared = {id(branch.chain): branch for branch in conditionals.around(use)} if use >= 0 else {}
        verdict: bool | None = True
        for branch in conditionals.around(place):
            if id(branch.chain) in shared:
                return shared[id(branch.chain)] is branch and verdict
            taken = branch.is_taken(partial(self._holds, reading=reading))
            if taken is False:
                return False
            verdict = verdict and taken
        return verdict

    def _holds(self, arm: Branch, reading: int) -> bool | None:
        if (arm, reading) not in self._verdicts:
            if self._depth > _LONGEST_CHAIN:
                return None
            self._verdicts[arm, reading] = None  # Headers that include each other can lead back here.
            self._depth += 1
            values = self._branches.compiler_macros(arm)[reading]
            verdict = evaluate(arm.condition, values, lambda name: self._state(name, arm, reading))
            self._verdicts[arm, reading] = verdict
            self._depth -= 1
        return self._verdicts[arm, reading]

    # Macros

    def _state(self, name: bytes, arm: Branch, reading: int) -> State:
        return self._state_at(name, arm.chain[0].directive.start - 1, reading)

    def _state_at(self, name: bytes, offset: int, reading: int) -> State:
        if not self.is_macro(name):
            return False if self._is_left_undefined(name) else None
        found, is_certain = self._candidates(name, offset, reading)
        if not is_certain or len({macro is None for macro in found}) != 1:
            return None
        return found[0] is not None and (len(found) > 1 or found[0])

    def _candidates(self, name: bytes, offset: int, reading: int) -> _Candidates:
        found, is_certain = self._own(name, offset, reading)
        definers = self._definers(name)
        below = self._graph.below(self._source.path)
        if is_certain and not definers & below:
            return _Candidates(found, True)
        maybe, surely = self._included_before(offset, reading) if definers & below else (0, 0)
        # What an includer defines comes before all of this file, and may not be there at all.
        for mask in (definers & maybe, definers & ~below):
            for path in self._graph.paths(0 if is_certain and mask & ~below else mask, _MOST_DEFINITIONS):
                other = self._load(path)
                theirs = other._at_end(name, reading)
                found += theirs.macros
                is_certain |= theirs.is_certain and bool(surely & self._graph.bit(path))
        if not is_certain and (name in self._given or self._is_left_undefined(name)):
            return _Candidates([*found, self._given.get(name)], True)
        return _Candidates(found, is_certain)

    def _is_left_undefined(self, name: bytes) -> bool:
        configuration = self._configuration
        return (
            configuration.is_complete
            and self.can_be_switch(name)
            and name.decode("latin-1") not in configuration.varying
        )

    def _own(self, name: bytes, offset: int, reading: int) -> _Candidates:
        found: list[Macro | None] = []
        for directive in self._source.directives_before(name, offset)[: -_MOST_DEFINITIONS - 1 : -1]:
            reaches = self._reaches(directive.start, offset, reading)
            if reaches is not False:
                found.append(self._macro(directive))
            if reaches:
                return _Candidates(found, True)
        return _Candidates(found, False)

    @remembered
    def _at_end(self, name: bytes, reading: int) -> _Candidates:
        return self._own(name, len(self._source.code), reading)

    def _definers(self, name: bytes) -> int:
        """The other files of the translation unit that define or undefine it."""
        return self._graph.holding(Key.MACRO + name) & self._others

    @cached_property
    def _others(self) -> int:
        return self._graph.around(self._source.path) & ~self._graph.bit(self._source.path)

    @remembered
    def _included_before(self, offset: int, reading: int) -> tuple[int, int]:
        """The files that may have been read before `offset`, and those that surely have."""
        maybe = surely = 0
        for start, path in self._included:
            reaches = start < offset and self._reaches(start, offset, reading)
            maybe |= 0 if reaches is False else self._graph.below(path)
            surely |= self._graph.surely_below(path) if reaches else 0
        return maybe, surely

    @cached_property
    def _included(self) -> list[tuple[int, str]]:
        targets = self._graph.targets(self._source.path)
        includes = self._source.includes
        return [(each.directive.start, path) for each in includes for path in targets.get(each.name, ())]

    @cached_property
    def _given(self) -> dict[bytes, Macro | None]:
        return dict(_given_by(self._configuration))


@lru_cache(maxsize=16)
def _given_by(configuration: Configuration) -> list[tuple[bytes, Macro | None]]:
    return list(_command_line(configuration))


def _command_line(configuration: Configuration) -> Iterator[tuple[bytes, Macro | None]]:
    for option in configuration.define:
        head, is_valued, value = option.partition("=")
        source = Source(f"#define {head} {value if is_valued else 1}".encode(errors="surrogateescape"))
        macro = macros.definition(source, source.directives[0])
        yield macro.name, macro
    yield from ((name.encode(errors="surrogateescape"), None) for name in configuration.undefine)
