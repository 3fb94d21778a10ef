"""Makefiles, autoconf, Meson and setup.py are not rewritten. They are read for what will stop the build."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from functools import cache

from hipify.cpp.suppressions import Suppressions
from hipify.diagnostics import Diagnostic
from hipify.encoding import text_lines
from hipify.facts import BuildsFor
from hipify.project.languages import generated_path
from hipify.project.paths import folder_of, name_of
from hipify.settings import DEFAULT_ARCH
from hipify.tables.diagnostics import diagnostic
from hipify.tables.files import read_rows

_TOOLKIT = r"(?:(?<=-[IL])|(?<![\w/.)}]))/(?:usr/local|opt)/cuda(?:-[\d.]*\d|-\$[({]\w+[)}])?(?![\w-])"
_SETTING = re.compile(rf"""\s*(?:export\s+)?(\w+)\s*[?:]?=\s*["']?(?:{_TOOLKIT})([\w/.-]*)["']?\s*""")
_READ_FROM_OUTSIDE = ("CUDA_HOME", "CUDA_PATH", "CUDA_ROOT", "CUDA_DIR")
_SWITCH = r"(?i)(?:(?:\w+_)?(?:USE|WITH|ENABLE|BUILD|HAVE)_)?(CUDA|GPU|NCCL)(?:_ENABLED?|_SUPPORT)?"


def kind_of(path: str) -> str:
    """`make`, `autoconf`, `meson`, `python`, or nothing."""
    name = name_of(generated_path(path)).lower()
    if name.startswith(("makefile", "gnumakefile")) or name.endswith((".mk", ".mak", ".make")):
        return "make"
    return {"configure.ac": "autoconf", "meson.build": "meson", "setup.py": "python"}.get(name, "")


@cache
def _checks() -> list[tuple[list[str], re.Pattern[str], str, str]]:
    return [
        (kinds.split(","), re.compile(pattern.replace("TOOLKIT", _TOOLKIT)), code, message)
        for kinds, pattern, code, message in read_rows("build_scripts.tsv", 4)
    ]


def _without_comments(data: bytes) -> Iterator[str]:
    return (line.partition("#")[0] for line in text_lines(data))


def obstacles(data: bytes, path: str) -> Iterator[Diagnostic]:
    kind, suppressions = kind_of(path), Suppressions(data)
    for number, line in enumerate(_without_comments(data), 1):
        if "cuda" not in line.lower() or (kind == "make" and _SETTING.fullmatch(line)):
            continue
        for kinds, pattern, code, message in _checks():
            if kind in kinds and (match := pattern.search(line)) and not suppressions.ignores(number, code):
                yield diagnostic(path, number, match.start(1) + 1, code, message.format(match[1]))


def toolkit_variables(makefile: bytes) -> dict[str, str]:
    """The variables by which a Makefile finds the toolkit, each with the path below it that it names."""
    lines = list(_without_comments(makefile))
    named = {match[1]: match[2].rstrip("/") for line in lines if (match := _SETTING.fullmatch(line))}
    read = [name for name in _READ_FROM_OUTSIDE if any(name in line for line in lines)]
    read += [name for line in lines for name in re.findall(r"\$[({](\w+)[)}]/bin/nvcc", line)]
    return dict.fromkeys(read, "") | named


def switched_off(makefile: bytes) -> list[str]:
    lines = _without_comments(makefile)
    return [match[1] for line in lines if (match := re.fullmatch(r"(\w+)\s*[?:]?=\s*0\s*", line))]


def gpu_switches(names: Iterable[str]) -> list[str]:
    """Those that turn the GPU code on. Beside one for CUDA, one for "the GPU" means OpenCL."""
    kinds = {name: match[1].upper() for name in names if (match := re.fullmatch(_SWITCH, name))}
    return [name for name, kind in kinds.items() if kind != "GPU" or "CUDA" not in kinds.values()]


def architectures(data: bytes, path: str) -> Iterator[BuildsFor]:
    """A Makefile's `-arch` is for its user to override, so an old one does not lower the default."""
    for line in _without_comments(data):
        for number in re.findall(r"(?:\b|-arch=?)(?:sm|compute)_(\d{2,3}(?!\d)|\$)", line):
            value = DEFAULT_ARCH if number == "$" else int(number) * 10
            yield BuildsFor(max(value, DEFAULT_ARCH), folder_of(path))
