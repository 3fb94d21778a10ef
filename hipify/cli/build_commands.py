"""The commands that build a translated project, by its topmost build files."""

from __future__ import annotations

import re
import shlex
from collections.abc import Iterable, Iterator
from contextlib import suppress
from pathlib import Path

from hipify.project import paths
from hipify.project.build_scripts import gpu_switches, switched_off, toolkit_variables

_TOOLKIT = "cuda-on-rocm"
_MAKE_TOOLKIT = f"hipify toolkit ~/{_TOOLKIT} && . ~/{_TOOLKIT}/env.sh"
_WITH_OPTION = rb"AC_ARG_WITH\(\s*\[?(cuda[\w-]*)"
# Of two in one folder, the first is used.
_NAMES = ("CMakeLists.txt", "configure.ac", "GNUmakefile", "makefile", "Makefile")


def build_commands(output: str, files: Iterable[str]) -> list[str]:
    """Empty if none of `files`, which are in the folder `output`, is a build that these would run."""
    root = Path(output)
    found = list(_topmost(root, files))
    if not found:
        return []
    file, others = root / found[0], {paths.folder_of(path) for path in found}
    folder = shlex.quote(f"./{file.parent}" if output[:1] == "-" else str(file.parent))
    likewise = f"  # likewise in {len(others) - 1} more" * (len(others) > 1)
    if file.name == "CMakeLists.txt":
        options = "".join(f" -D{name}=ON" for name in gpu_switches(_options_off(file.read_bytes())))
        return [f"cmake -S {folder} -B build{options} && cmake --build build{likewise}"]
    if file.name == "configure.ac":
        return [_MAKE_TOOLKIT, f"cd {folder} && {_configure(file)} && make{likewise}"]
    text = file.read_bytes()
    given = [f" {name}=1" for name in gpu_switches(switched_off(text))]
    given += [f" {name}=$HOME/{_TOOLKIT}{rest}" for name, rest in toolkit_variables(text).items()]
    return [_MAKE_TOOLKIT, f"make -C {folder}{''.join(given)}{likewise}"]


def _topmost(root: Path, files: Iterable[str]) -> Iterator[str]:
    """Below the top, only those count that speak of the GPU: the manual has a Makefile too."""
    builds = [path for path in files if paths.name_of(path) in _NAMES and (root / path).is_file()]
    depth = None
    for path in sorted(builds, key=lambda path: (path.count("/"), _NAMES.index(paths.name_of(path)), path)):
        if depth not in (None, path.count("/")):
            return
        if "/" not in path or re.search(rb"(?i)cuda|nvcc|\bhip\b", (root / path).read_bytes()):
            depth = path.count("/")
            yield path


def _options_off(text: bytes) -> Iterator[str]:
    if b"option" not in text.lower():
        return
    from hipify.cmake.parser import ParseError, parse
    from hipify.cmake.syntax import is_false

    with suppress(ParseError):
        options = (command for command in parse(text + b"\n")[0] if command.name == "option")
        yield from (option.first for option in options if all(map(is_false, option.values[2:])))


def _configure(file: Path) -> str:
    options = [name.decode() for name in re.findall(_WITH_OPTION, file.read_bytes())]
    # The others, such as --with-cuda-compute, take no folder.
    folders = (name for name in options if name.removeprefix("cuda") in ("", "-path", "-dir", "-home"))
    command = "./configure" + "".join(f" --with-{name}=$HOME/{_TOOLKIT}" for name in folders)
    if file.with_name("configure").is_file():
        return command
    return f"{'./autogen.sh' if file.with_name('autogen.sh').is_file() else 'autoreconf -i'} && {command}"
