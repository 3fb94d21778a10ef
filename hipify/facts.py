"""What the project tells the engine about a file, and what it gets back."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from functools import cache, reduce
from operator import or_
from typing import Any, ClassVar, Literal, NamedTuple

import msgspec

from hipify.diagnostics import Diagnostic
from hipify.edits import Span
from hipify.include_graph import IncludeGraph
from hipify.settings import DEFAULT_ARCH

Role = Literal["source", "header", "build", "other"]

SUPPORT_FOLDER = "hipify_support"


class Fact(msgspec.Struct, frozen=True, tag=True, array_like=True):
    """What one file says that the files in its translation units need to know.

    Declarations and macros are no facts: the model of C++ looks those up.
    """

    is_project_wide: ClassVar[bool] = False
    """Every file of the project is told."""


class DeviceCode(Fact, frozen=True):
    """It has a kernel, a device function or variable, or a launch."""


class CompiledByNvcc(Fact, frozen=True):
    pass


class NamesVector(Fact, frozen=True):
    """It spells one of CUDA's vector types, or its `make_` function."""

    name: str


class DefinesMain(Fact, frozen=True):
    pass


class WrittenFor(Fact, frozen=True):
    vendor: Literal["cuda", "hip"]


class Sees(Fact, frozen=True):
    """It includes a header of this library, or nvcc does that for it."""

    library: str


class UsesLibrary(Fact, frozen=True):
    is_project_wide: ClassVar[bool] = True
    library: str


class Includes(Fact, frozen=True):
    header: str
    """A header of CUDA's or its first folder, or one of ROCm's that is included outside any `#if`."""


class DriverHeader(Fact, frozen=True):
    """Reverse will have this header include cuda.h, for every file that includes it."""


class DefinesFunction(Fact, frozen=True):
    """The project has a global function of its own under a name from the tables."""

    is_project_wide: ClassVar[bool] = True
    name: str


class BuildsFor(Fact, frozen=True):
    """A CMake file or a Makefile names this value of `__CUDA_ARCH__`."""

    is_project_wide: ClassVar[bool] = True
    architecture: int
    folder: str = ""
    """For the sources in and below this."""
    is_recorded: bool = False
    """An earlier translation chose it, and left a comment that says so."""


class ReadsStatedValues(Fact, frozen=True):
    """It asks for CUDA's version or the compute capability, by a macro or at run time."""

    is_project_wide: ClassVar[bool] = True


def architecture_of(facts: Iterable[Fact], paths: Iterable[str]) -> int:
    """Of those that the build names, the oldest that is not below the default, or else the newest.

    Code for newer ones tends to need instructions that only NVIDIA has. A GPU source among `paths`
    for which the build names none counts as the default.
    """
    found = [fact for fact in facts if isinstance(fact, BuildsFor)]
    named = {fact.architecture for fact in found}
    folders = tuple(f"{fact.folder}/".lstrip("/") for fact in found)
    if any(path.lower().endswith(".cu") and not path.startswith(folders) for path in paths):
        named.add(DEFAULT_ARCH)
    return min((each for each in named if each >= DEFAULT_ARCH), default=max(named, default=DEFAULT_ARCH))


class Need(msgspec.Struct, frozen=True, order=True, array_like=True):
    """A line that a file needs at its top."""

    kind: Literal["define", "support", "include"]
    name: str


class BuildSources(Fact, frozen=True):
    """What a CMake file says of other files, as paths or globs from the root of the tree."""

    compiled: frozenset[str]
    header_only: frozenset[str]
    include_dirs: frozenset[str]


class HostSources(Fact, frozen=True):
    """The C and C++ sources that need HIP's runtime, and those that need its compiler for Thrust or CUB."""

    runtime: frozenset[str] = frozenset()
    thrust: frozenset[str] = frozenset()


class SourceFolders(Fact, frozen=True):
    with_cuda: frozenset[str] = frozenset()
    """Those with CUDA code in or below them."""
    vendored: frozenset[tuple[str, str]] = frozenset()
    """For each copy of CUB, Thrust or libcu++, the folder of its headers and that of the whole copy."""


class IncludeRef(NamedTuple):
    """An `#include` as the include graph needs it."""

    name: str
    quoted: bool
    nested: bool
    """It stands inside braces, so the included file cannot include headers of its own."""
    is_conditional: bool = False
    is_skipped: bool = False
    """No HIP build reads it."""
    is_for_nvcc: bool = False
    """A host compiler does not read it."""


class Survey(NamedTuple):
    """What one file says about itself, found before any file is translated."""

    includes: tuple[IncludeRef, ...] = ()
    facts: frozenset[Fact] = frozenset()
    names: str = ""
    """The names that it may declare, and its other keys in the include graph, with spaces between them."""


def survey_from_json(value: Any) -> Survey:
    """The inverse of `msgspec.to_builtins`."""
    includes, facts, names = value
    typed = msgspec.convert(facts, _fact_set(len(Fact.__subclasses__())))
    return Survey(tuple(map(IncludeRef._make, includes)), typed, names)


@cache
def _fact_set(_: int) -> Any:
    """Any module can declare a fact, so the type is made anew when their number has grown."""
    return frozenset[reduce(or_, Fact.__subclasses__())]  # type: ignore[misc]


class ExpressionType(NamedTuple):
    """libclang's answer for one expression."""

    names: tuple[str, ...]
    """The type as written, then each typedef behind it, and last the canonical type."""
    from_toolkit: bool
    """The expression names something that CUDA's headers declare, and not the project."""


class FileContext(NamedTuple):
    """What the project says about one C++ file."""

    path: str
    """Relative to the root of the tree, with forward slashes."""
    role: Role = "source"
    reverse: bool = False
    local_includes: Mapping[str, str] = {}
    """The includes that name the project's own files, each with its spelling in the output."""
    support_dir: str | None = None
    """The path from the output file's folder to the support headers. None puts them inline."""
    fragment: bool = False
    """It is included inside braces, so its includer has to supply what it needs."""
    inherited: frozenset[Need] = frozenset()
    """The `needs` of the fragments that it includes."""
    original_path: str = ""
    """What a `#line` directive names."""
    types: Mapping[Span, ExpressionType] | None = None
    """None when libclang was not asked."""
    facts: frozenset[Fact] = frozenset()
    """Those of every file that shares a translation unit with this one, and the project-wide ones."""
    graph: IncludeGraph | None = None
    """None for a file that is on its own."""


class BuildContext(NamedTuple):
    """What the project says about one CMake file. Paths are relative to the root of the tree."""

    path: str
    reverse: bool = False
    roles: Mapping[str, Role] = {}
    renames: Mapping[str, str] = {}
    """The files whose name differs in the output."""
    included: frozenset[str] = frozenset()
    """The files that some other file includes."""
    support_dir: str | None = None
    facts: frozenset[Fact] = frozenset()
    """Those of all CMake files, and the project-wide ones."""


class Use(NamedTuple):
    """How often a file uses one CUDA name or header. `hip` is empty when it has no translation."""

    cuda: str
    hip: str
    library: str
    times: int


class Translation(NamedTuple):
    """One file, translated."""

    data: bytes
    diagnostics: tuple[Diagnostic, ...] = ()
    support: frozenset[str] = frozenset()
    """The files that have to be in the support folder for it to build."""
    needs: frozenset[Need] = frozenset()
    """What a fragment asks of its includer."""
    uses: tuple[Use, ...] = ()
