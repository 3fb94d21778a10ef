"""What one nvcc command line asks for. Pure."""

from __future__ import annotations

import os
from collections.abc import Sequence
from dataclasses import dataclass, field

from hipify.diagnostics import HipifyError
from hipify.flags.forward import translate_option
from hipify.flags.parse import INPUT, Option, parse
from hipify.flags.table import row_for
from hipify.tables.diagnostics import catalogue

# The step at which nvcc stops. Of several, the first here wins.
_PHASES = (
    *("help", "version", "list-gpu-code", "list-gpu-arch"),
    *("generate-dependencies", "generate-nonsystem-dependencies", "preprocess"),
    *("fatbin", "cubin", "ptx", "ltoir", "lib", "device-link", "compile", "device-c", "device-w"),
)
_FOR_THE_DRIVER = {*_PHASES, "output-file", "x", "dryrun", "verbose"}
_FOR_THE_LINKER = ("-l", "-L", "-Wl,", "-Xlinker")
_FATAL = ("nvcc-flag-unsupported", "nvcc-flag-value")


@dataclass
class Request:
    """The flags are already clang's."""

    inputs: list[str] = field(default_factory=list)
    flags: list[str] = field(default_factory=list)
    link_flags: list[str] = field(default_factory=list)
    given: dict[str, list[str]] = field(default_factory=dict)
    """nvcc's flags by long name, with their values."""
    reports: list[str] = field(default_factory=list)

    @property
    def phase(self) -> str:
        return next((phase for phase in _PHASES if phase in self.given), "link")

    def value(self, name: str) -> str:
        """The last value of a flag, or nothing."""
        return (self.given.get(name) or [""])[-1]


def read_request(args: Sequence[str]) -> Request:
    request = Request()
    for option in parse(args):
        if option.name == INPUT:
            request.inputs += option.values
        else:
            _add_flag(request, option, args)
    return request


def _add_flag(request: Request, option: Option, args: Sequence[str]) -> None:
    request.given.setdefault(option.name, []).extend(option.values)
    row = row_for(option.name, "")
    if row and row.tag == "driver" and not option.incomplete:
        return
    change = translate_option(option, args)
    if change.code in _FATAL:
        raise HipifyError(f"{change.message} [{change.code}]")
    if change.code:
        # The command goes on, so what is an error for a build file is a warning here.
        severity = catalogue()[change.code].severity.replace("error", "warning")
        request.reports.append(f"{severity}: {change.message} [{change.code}]")
    if option.name in ("device-c", "ltoir"):
        request.flags.append("-fgpu-rdc")
    elif option.name == "library":
        request.link_flags += _joined("-l", change.replacement)
    elif option.name == "library-path":
        request.link_flags += _joined("-L", change.replacement)
    elif option.name not in _FOR_THE_DRIVER:
        for_linker = change.replacement and all(arg.startswith(_FOR_THE_LINKER) for arg in change.replacement)
        is_link_flag = for_linker or option.name == "linker-options"
        (request.link_flags if is_link_flag else request.flags).extend(change.replacement)


def _joined(flag: str, args: tuple[str, ...]) -> tuple[str, ...]:
    return ("".join(args),) if args[:1] == (flag,) else args


def language_of(path: str, request: Request) -> str:
    """clang's name for the language of an input. Empty for what goes to the linker."""
    name = os.path.basename(path)
    extension = os.path.splitext(name)[1]
    if extension in (".o", ".obj", ".a", ".lib", ".so", ".lo") or ".so." in name:
        return ""
    if forced := request.value("x"):
        return "hip" if forced == "cu" else forced
    if extension in (".cu", ".hip"):
        return "hip"
    if extension in (".cc", ".cpp", ".cxx", ".c++", ".C"):
        return "c++"
    if extension == ".c":
        return "c"
    if extension in (".ptx", ".cubin", ".fatbin", ".ltoir"):
        raise HipifyError(f"{path}: this is code for NVIDIA's GPUs; compile its source instead")
    raise HipifyError(f"{path}: the language of this file is not known; name it with -x")
