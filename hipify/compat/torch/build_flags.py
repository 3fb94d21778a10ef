"""Make `cpp_extension` give hipcc nvcc's dialect, and an extension's flags in clang's spelling."""

from __future__ import annotations

import sys
from collections.abc import Callable, Iterable, Sequence
from functools import wraps
from typing import Any

from hipify.diagnostics import printable
from hipify.flags import apply_changes, translate_flags
from hipify.flags.dialect import dialect_flags
from hipify.flags.parse import CLANG, UNKNOWN, parse
from hipify.rewrite.warp_calls import is_width_name
from hipify.tables.diagnostics import catalogue

_JIT_BUILD = "_write_ninja_file_and_build_library"


def take_over_flags() -> None:
    """`cpp_extension` translates the sources first, and looks all of these up later."""
    module: Any = sys.modules.get("torch.utils.cpp_extension")
    flags = getattr(module, "COMMON_HIPCC_FLAGS", None)
    if flags is None or set(dialect_flags()) <= set(flags):
        return
    flags += dialect_flags()
    if getattr(module, "IS_HIP_EXTENSION", False):
        module.BuildExtension.build_extensions = _for_setup(module.BuildExtension.build_extensions)
        setattr(module, _JIT_BUILD, _for_load(getattr(module, _JIT_BUILD)))


def _for_setup(build: Callable[[Any], None]) -> Callable[[Any], None]:
    @wraps(build)
    def build_extensions(command: Any) -> None:
        for extension in command.extensions:
            given = extension.extra_compile_args
            macros = [f"-D{name}={value}" for name, value in extension.define_macros]
            if isinstance(given, dict):
                nvcc = _for_hipcc(extension.name, given.get("nvcc", ()), macros)
                extension.extra_compile_args = given | {"nvcc": nvcc}
            elif all(source.endswith((".cu", ".hip")) for source in extension.sources):
                extension.extra_compile_args = _for_hipcc(extension.name, given, macros)
            else:  # The host's compiler gets them too, so none is nvcc's own.
                extension.extra_compile_args = [*given, *_width(extension.name, [*given, *macros])]
        build(command)

    return build_extensions


def _for_load(build: Callable[..., None]) -> Callable[..., None]:
    @wraps(build)
    def build_library(*arguments: Any, **named: Any) -> None:
        if given := named.get("extra_cuda_cflags"):
            named["extra_cuda_cflags"] = _for_hipcc(
                named.get("name", ""), given, named.get("extra_cflags", ())
            )
        build(*arguments, **named)

    return build_library


def _for_hipcc(name: str, given: Iterable[str], others: Iterable[str]) -> list[str]:
    # The shell splits an entry such as "-gencode arch=compute_80,code=sm_80". A macro or a path stays whole.
    flags = [
        word
        for flag in given
        for word in ([flag] if flag[:2] in ("-D", "-I") or flag[:1] != "-" else flag.split())
    ]
    # PyTorch hands hipcc whatever it is given, so a flag that nvcc would refuse was meant for hipcc.
    nvccs = {option.start for option in parse(flags) if option.name not in (CLANG, UNKNOWN)}
    changes = [
        each for each in translate_flags(flags) if each.start in nvccs and each.code != "nvcc-flag-value"
    ]
    for change in changes:
        if change.code and (severity := catalogue()[change.code].severity) != "note":
            print(printable(f"{name}: {severity}: {change.message} [{change.code}]"), file=sys.stderr)
    return [*apply_changes(flags, changes), *_width(name, [*flags, *others])]


def _width(name: str, flags: Sequence[str]) -> list[str]:
    """A build that sets the warp size to 64 was tuned for AMD, which its sources need not show."""
    for flag in flags:
        macro, _, value = flag.removeprefix("-D").partition("=")
        if value == "64" and is_width_name(macro.encode(errors="replace")):
            print(
                printable(f"hipify: {name} is compiled with native warps, since it sets {flag}"),
                file=sys.stderr,
            )
            return ["-DHIPIFY_NATIVE_WARP="]
    return []
