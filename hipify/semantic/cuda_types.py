"""Find the types of the expressions in a CUDA project, for the rules that syntax alone cannot decide.

Files are parsed as plain C++ with `__CUDACC__` defined and the launch configurations blanked. Clang's own
CUDA mode works only with the toolkit releases that it knows, and overloads by `__device__` as nvcc does not.
"""

from __future__ import annotations

import os
import re
from collections.abc import Iterable, Mapping
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import NamedTuple

from hipify.cpp.source import Source
from hipify.diagnostics import Diagnostic
from hipify.edits import Edit, Span, splice
from hipify.facts import ExpressionType
from hipify.project.compile_commands import Flag
from hipify.semantic import libclang
from hipify.semantic.expressions import Types, expression_types
from hipify.semantic.installed import builtin_header_flags, find_cuda_headers
from hipify.settings import Settings
from hipify.tables.diagnostics import diagnostic

_LAUNCH_CONFIGURATION = re.compile(rb"(?<!operator)(?<!operator )<<\s*<(?!<)[^;]{1,2000}?>>\s*>(?=[\s\\]*\()")
_NOT_A_LINE_BREAK = re.compile(rb"(?!\\\r?\n)[^\r\n]")
_DEVICE_CODE = re.compile(rb"\b__(?:global|device)__\b")


class CodeFile(NamedTuple):
    """A C++ file of the project. `data` is what the rules see, so that the offsets agree."""

    path: str
    data: bytes
    is_header: bool
    flags: tuple[Flag, ...]


class ProjectTypes(NamedTuple):
    by_file: Mapping[str, Mapping[Span, ExpressionType]]
    """A file that could not be parsed is absent."""
    diagnostics: tuple[Diagnostic, ...]


class _Parsed(NamedTuple):
    """One translation unit. Files go by their real paths."""

    files: frozenset[str]
    types: Types
    problems: list[Diagnostic]


def find_types(root: str, sources: Iterable[CodeFile], settings: Settings, jobs: int) -> ProjectTypes:
    """Parse each source, and then each header that no source includes."""
    parser = _Parser(root, sources, settings)
    types: Types = {}
    problems: set[Diagnostic] = set()
    reached: set[str] = set()
    libclang.library()  # Loaded once, before the threads need it.
    with ThreadPoolExecutor(jobs) as pool:
        for headers in (False, True):
            paths = [path for path, file in parser.files.items() if file.is_header == headers]
            for parsed in pool.map(parser.parse, [path for path in paths if path not in reached]):
                reached |= parsed.files
                problems.update(parsed.problems)
                _merge(types, parsed.types)
    by_file: dict[str, dict[Span, ExpressionType]] = {}
    for (path, span), found in types.items():
        if found is not None:
            by_file.setdefault(parser.files[path].path, {})[span] = found
    return ProjectTypes(by_file, tuple(sorted(problems)))


def _merge(types: Types, more: Types) -> None:
    """An expression whose type depends on who includes it has no one type."""
    for key, found in more.items():
        if types.setdefault(key, found) != found:
            types[key] = None


class _Parser:
    def __init__(self, root: str, sources: Iterable[CodeFile], settings: Settings) -> None:
        self.files = {os.path.realpath(os.path.join(root, source.path)): source for source in sources}
        self._texts = {path: _without_launches(source) for path, source in self.files.items()}
        self._replaced = {path: text for path, text in self._texts.items() if text != _on_disk(path)}
        self._settings = settings

    def parse(self, path: str) -> _Parsed:
        """Once for the host, and once more for the device if the project's text tells them apart."""
        given = self.files[path].flags
        toolkit = find_cuda_headers(value for name, value in given if name in ("-I", "-isystem"))
        flags = [*self._language_flags(path), *map("".join, given), *_system_flags(toolkit)]
        host = self._parse_once(path, flags, toolkit)
        tests_arch = any(b"__CUDA_ARCH__" in self._texts[file] for file in host.files)
        if not host.types or not tests_arch or not self._is_cuda(path):
            return host
        device = self._parse_once(path, [*flags, f"-D__CUDA_ARCH__={self._settings.cuda_arch}"], toolkit)
        _merge(host.types, device.types)
        return _Parsed(host.files | device.files, host.types, host.problems + device.problems)

    def _parse_once(self, path: str, flags: list[str], toolkit: Path | None) -> _Parsed:
        unit = libclang.parse(path, flags, self._replaced)
        if unit is None:
            gave_up = libclang.ClangError("it rejected the flags", libclang.Place(path, 1, 1, 0), ())
            return _Parsed(frozenset([path]), {}, [self._failed(path, gave_up)])
        files = frozenset(self.files.keys() & {path, *libclang.included_files(unit)})
        errors = list(libclang.errors(unit))
        missing = [error for error in errors if error.missing_header]
        if missing:
            return _Parsed(files, {}, [self._missing(path, error) for error in missing])
        # Errors inside other people's headers do not count: CUDA's are written for nvcc alone.
        own = [error for error in errors if error.place.path in self.files or not error.place.path]
        places = (error.place for error in own)
        types = expression_types(unit, self.files, lambda at: self._is_toolkit(at, toolkit), places)
        # Many a header is not meant to be read alone.
        return _Parsed(
            files, types, [self._failed(path, own[0])] if own and not self.files[path].is_header else []
        )

    def _missing(self, path: str, error: libclang.ClangError) -> Diagnostic:
        message = f"libclang cannot find '{error.missing_header}', so it gives no types here"
        return self._located(path, error, "semantic-header-missing", message)

    def _failed(self, path: str, error: libclang.ClangError) -> Diagnostic:
        message = f"libclang cannot parse this, so it gives no types here: {error.message}"
        return self._located(path, error, "semantic-parse-failed", message)

    def _located(self, path: str, error: libclang.ClangError, code: str, message: str) -> Diagnostic:
        places = (place for place in (error.place, *error.context) if place.path in self.files)
        place = next(places, libclang.Place(path, 1, 1, 0))
        return diagnostic(self.files[place.path].path, place.line, place.column, code, message)

    def _is_toolkit(self, path: str, toolkit: Path | None) -> bool:
        """Debian keeps CUDA's headers in `/usr/include`, beside the C++ library's."""
        if toolkit is None or path in self.files:
            return False
        return path.startswith(f"{toolkit}{os.sep}") and not path.startswith(str(toolkit / "c++"))

    def _is_cuda(self, path: str) -> bool:
        file = self.files[path]
        return path.lower().endswith((".cu", ".cuh")) or (
            file.is_header and bool(_DEVICE_CODE.search(file.data))
        )

    def _language_flags(self, path: str) -> list[str]:
        if path.endswith(".c"):
            return ["-xc"]
        if not self._is_cuda(path):
            return ["-xc++", "-std=c++17"]
        major, minor = self._settings.cuda_version
        macros = ("__CUDACC__", "__NVCC__", f"__CUDACC_VER_MAJOR__={major}", f"__CUDACC_VER_MINOR__={minor}")
        implicit = ("-includecuda_runtime.h", "-includedevice_launch_parameters.h")
        return ["-xc++", "-std=c++17", *(f"-D{macro}" for macro in macros), *implicit]


def _system_flags(toolkit: Path | None) -> list[str]:
    folders = (toolkit, toolkit / "cccl") if toolkit else ()
    return [*(f"-idirafter{folder}" for folder in folders), *builtin_header_flags(), "-Wno-everything"]


def _without_launches(file: CodeFile) -> bytes:
    launches = _LAUNCH_CONFIGURATION.finditer(Source(file.data, file.path).code)
    spans = (launch.span() for launch in launches)
    return splice(file.data, (Edit(*at, _NOT_A_LINE_BREAK.sub(b" ", file.data[slice(*at)])) for at in spans))


def _on_disk(path: str) -> bytes | None:
    try:
        return Path(path).read_bytes()
    except OSError:
        return None
