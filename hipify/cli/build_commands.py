"""The commands that build a translated project, by the build files at its top."""

from __future__ import annotations

import re
import shlex
from pathlib import Path

from hipify.project.build_scripts import toolkit_variables

_TOOLKIT = "~/cuda-on-rocm"
_MAKE_TOOLKIT = f"hipify toolkit {_TOOLKIT} && export PATH={_TOOLKIT}/bin:$PATH"
_WITH_OPTION = rb"AC_ARG_WITH\(\s*\[?(cuda[\w-]*)"


def build_commands(output: str) -> list[str]:
    """Empty if it has no build that these commands would run."""
    root, folder = Path(output), shlex.quote(output if output[:1] != "-" else f"./{output}")
    if (root / "CMakeLists.txt").is_file():
        return [f"cmake -S {folder} -B build && cmake --build build"]
    if (root / "configure.ac").is_file():
        options = [name.decode() for name in re.findall(_WITH_OPTION, (root / "configure.ac").read_bytes())]
        # The others, such as --with-cuda-compute, take no folder.
        given = [
            f" --with-{name}=$HOME/{_TOOLKIT[2:]}"
            for name in options
            if name.removeprefix("cuda") in ("", "-path", "-dir", "-home")
        ]
        first = "" if (root / "configure").is_file() else "autoreconf -i && "
        return [_MAKE_TOOLKIT, f"cd {folder} && {first}./configure{''.join(given)} && make"]
    for makefile in filter(Path.is_file, (root / name for name in ("GNUmakefile", "makefile", "Makefile"))):
        found = toolkit_variables(makefile.read_bytes()).items()
        return [
            _MAKE_TOOLKIT,
            f"make -C {folder}" + "".join(f" {name}=$HOME/{_TOOLKIT[2:]}{rest}" for name, rest in found),
        ]
    return []
