"""What the project tells the engine about a file, and what it gets back."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Literal, NamedTuple

from hipify.diagnostics import Diagnostic
from hipify.edits import Span

Role = Literal["source", "header", "build", "other"]

SUPPORT_FOLDER = "hipify_support"


class IncludeRef(NamedTuple):
    """An `#include` as the include graph needs it."""

    name: str
    quoted: bool
    nested: bool
    """It stands inside braces, so the included file cannot include headers of its own."""


class Survey(NamedTuple):
    """What one file says about itself, found before any file is translated."""

    includes: tuple[IncludeRef, ...] = ()
    tags: frozenset[str] = frozenset()
    """Facts that matter to other files. Those that start with `project:` matter to all of them."""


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
    tags: frozenset[str] = frozenset()
    """The tags of every file that shares a translation unit with this one, and all `project:` tags."""
    support_dir: str | None = None
    """The path from the output file's folder to the support headers. None puts them inline."""
    fragment: bool = False
    """It is included inside braces, so its includer has to supply what it needs."""
    inherited: frozenset[str] = frozenset()
    """The `needs` of the fragments that it includes."""
    original_path: str = ""
    """What a `#line` directive names."""
    types: Mapping[Span, ExpressionType] | None = None
    """None when libclang was not asked."""


class BuildContext(NamedTuple):
    """What the project says about one CMake file. Paths are relative to the root of the tree."""

    path: str
    reverse: bool = False
    roles: Mapping[str, Role] = {}
    renames: Mapping[str, str] = {}
    """The files whose name differs in the output."""
    included: frozenset[str] = frozenset()
    """The files that some other file includes."""
    tags: frozenset[str] = frozenset()
    """The tags of all CMake files, and all `project:` tags."""
    support_dir: str | None = None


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
    needs: frozenset[str] = frozenset()
    """What a fragment asks of its includer."""
    uses: tuple[Use, ...] = ()
