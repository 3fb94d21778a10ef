"""The commands that carry out a request. Pure: what it needs to know of files is handed in."""

from __future__ import annotations

import os
import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import pairwise
from typing import NamedTuple

from hipify.compat.nvcc.request import Request
from hipify.compat.nvcc.toolchain import Toolchain
from hipify.diagnostics import HipifyError
from hipify.flags.dialect import OPTIMISE, dialect

_DEPENDENCIES = {"generate-dependencies": "-M", "generate-nonsystem-dependencies": "-MM"}
_DEVICE_ONLY = ("fatbin", "cubin", "ptx", "ltoir")
_LINKING = ("link", "lib", "device-link")
_OLD_STANDARD = r"(-std=(?:c|gnu)\+\+)(?:98|03|0x|11|1y|14)"


class Step(NamedTuple):
    args: tuple[str, ...]
    output: str = ""
    """The file that it makes, if the user will see one."""
    archive: str = ""
    """It makes this archive instead, whose last member is to become `output`."""
    adds_to: str = ""
    """It prints dependencies, which join those in this file."""


class Job(NamedTuple):
    request: Request
    toolchain: Toolchain
    languages: Mapping[str, str]
    """Of each input. Empty for an object or a library."""
    relocatable: Sequence[str]
    """The architectures of the relocatable device code in objects and libraries."""
    scratch: str


def plan(job: Job) -> list[Step]:
    request = job.request
    if not request.inputs:
        raise HipifyError("no input files; see --help")
    if request.phase in _LINKING:
        return list(_build(job))
    sources = [path for path in request.inputs if job.languages[path]]
    if not sources:
        raise HipifyError(f"{request.inputs[0]}: there is nothing to compile in this file")
    if request.value("output-file") and len(sources) > 1:
        raise HipifyError("-o names one file, and there are several to compile")
    return [step for path in sources for step in _translate_one(job, path)]


def _translate_one(job: Job, source: str) -> Iterator[Step]:
    request, phase = job.request, job.request.phase
    output = request.value("output-file")
    named = ["-o", output] if output else []
    if phase == "preprocess":
        # Both passes, since a compiler cache takes the text for all that the object depends on.
        yield Step(_compile(job, source, ["-E", *named]), output)
    elif phase in _DEPENDENCIES:
        target = _unless_given(request, "dependency-target-name", "-MT", _named_after(request, source, ".o"))
        named_listing = request.value("dependency-output") or output
        listing = named_listing or os.path.join(job.scratch, "listing.d")
        mode = [_DEPENDENCIES[phase], "--cuda-host-only", *target]
        yield Step(_compile(job, source, [*mode, *(named if named_listing else ["-o", listing])]), output)
        yield from _device_dependencies(job, source, listing)
        if not named_listing:
            yield Step(("cat", listing))
    else:
        device_only = phase in _DEVICE_ONLY
        output = output or _named_after(request, source, f".{phase}" if device_only else ".o")
        yield Step(_compile(job, source, [*["--cuda-device-only"] * device_only, "-c", "-o", output]), output)
        if _lists_dependencies(request) and not device_only:
            listing = request.value("dependency-output") or os.path.splitext(output)[0] + ".d"
            yield from _device_dependencies(job, source, listing)


def _device_dependencies(job: Job, source: str, listing: str) -> Iterator[Step]:
    """clang lists what the host pass read, and a header may be included under `__CUDA_ARCH__` alone."""
    if job.languages[source] != "hip":
        return
    request, gpus = job.request, job.toolchain.architectures
    # ROCm 7's driver keeps -M and its kind from the device pass, so the compiler proper is asked.
    asked = ["-dependency-file", "-", "-MT", "device"]
    asked += ["-sys-header-deps"] * ("-MD" in request.flags or request.phase == "generate-dependencies")
    flags = [
        flag
        for before, flag in pairwise(["", *request.flags])
        if flag[:2] != "-M" and before not in ("-MF", "-MT", "-MQ")
    ]
    job = job._replace(
        request=replace(request, flags=flags), toolchain=job.toolchain._replace(architectures=gpus[:1])
    )
    mode = ["-E", "--cuda-device-only", "-w", "-o", os.devnull, *(f"-Xclang={flag}" for flag in asked)]
    yield Step(_compile(job, source, mode), adds_to=listing)


def _build(job: Job) -> Iterator[Step]:
    request = job.request
    objects = []
    for index, path in enumerate(request.inputs):
        if job.languages[path]:
            # Two sources may share a name, and an archive would then keep only one of them.
            objects.append(os.path.join(job.scratch, f"{index}-{_stem(path)}.o"))
            yield Step(_compile(job, path, ["-c", "-o", objects[-1], *_dependency_names(request, path)]))
        else:
            objects.append(path)
    default = {"link": "a.out", "lib": "a.a", "device-link": "a_dlink.o"}[request.phase]
    output = request.value("output-file") or os.path.join(request.value("output-directory"), default)
    if request.phase == "lib":
        archiver, options = request.value("archiver-binary") or "ar", request.given.get("archive-options", ())
        yield Step((archiver, "rcs", *options, output, *objects), output)
    elif request.phase == "device-link":
        yield from _device_link(job, objects, output)
    elif "fdevice-syntax-only" not in request.given:
        yield Step((*_link(job, objects), "-o", output), output)
        if "run" in request.given:
            yield Step((os.path.abspath(output), *request.given.get("run-args", ())))


def _compile(job: Job, source: str, mode: list[str]) -> tuple[str, ...]:
    toolchain, language = job.toolchain, job.languages[source]
    flags = job.request.flags if language == "hip" else _for_host(job.request.flags)
    if language == "c":
        flags = [*_dialect(language), *(f for f in flags if not (f.startswith("-std=") and "++" in f))]
    else:  # Our support headers need C++14, and ROCm 7's libraries C++17.
        oldest = r"\g<1>17" if language == "hip" and toolchain.major >= 7 else r"\g<1>14"
        flags = [*_dialect(language), *(re.sub(f"^{_OLD_STANDARD}$", oldest, flag) for flag in flags)]
    if language == "hip":
        flags += _device_flags(job, toolchain.architectures)
    if toolchain.prefix != "/usr":  # Naming /usr/include would upset the order of the standard headers.
        flags += ["-isystem", f"{toolchain.prefix}/include"]
    return (*_driver(toolchain), "-D__HIP_PLATFORM_AMD__", *flags, *mode, "-x", language, source)


def _for_host(flags: list[str]) -> list[str]:
    """The flags of a step that has no device pass."""
    kept = [flag for before, flag in pairwise(["", *flags]) if "-Xarch_device" not in (before, flag)]
    per_thread = ["-DHIP_API_PER_THREAD_DEFAULT_STREAM"] * ("-fgpu-default-stream=per-thread" in flags)
    return [flag for flag in kept if flag != "-Xarch_host"] + per_thread


def _dialect(language: str) -> list[str]:
    """It comes first, so that the user's flags win. A host file takes only what concerns warnings."""
    groups = (group for group in dialect() if language == "hip" or "-W" in group[0])
    return [flag for group in groups if group != OPTIMISE for flag in group]


def _driver(toolchain: Toolchain) -> tuple[str, ...]:
    # A Makefile hands the same flags to every step, as nvcc allows.
    return toolchain.compiler, "-Qunused-arguments", f"--rocm-path={toolchain.prefix}"


def _device_flags(job: Job, architectures: Sequence[str]) -> list[str]:
    flags, added = job.request.flags, []
    if not any(flag.startswith("--offload-arch=") for flag in flags):
        added += [f"--offload-arch={name}" for name in architectures]
    chosen = any(flag == "-Xarch_device" and after[:2] == "-O" for flag, after in pairwise(flags))
    if not chosen and "device-debug" not in job.request.given:
        added += OPTIMISE  # nvcc's -O is for the host. It always optimises device code.
    return added


def _has_relocatable_code(job: Job) -> bool:
    modes = [flag for flag in job.request.flags if flag in ("-fgpu-rdc", "-fno-gpu-rdc")]
    return bool(job.relocatable) or (modes[-1:] == ["-fgpu-rdc"] and "hip" in job.languages.values())


def _link(job: Job, objects: list[str]) -> list[str]:
    request, toolchain = job.request, job.toolchain
    flags = [flag for flag in request.flags if flag not in ("-fgpu-rdc", "-Xarch_host")]
    if "relocatable-link" in request.given:
        return [*_driver(toolchain), *flags, *objects, *request.link_flags]
    if _has_relocatable_code(job) and "no-device-link" not in request.given:
        flags += ["-fgpu-rdc", "--hip-link", *_device_flags(job, job.relocatable or toolchain.architectures)]
    runtime = [f"-L{folder}" for folder in toolchain.library_dirs]
    if toolchain.prefix != "/usr":
        runtime += [
            arg for folder in toolchain.library_dirs for arg in ("-Xlinker", "-rpath", "-Xlinker", folder)
        ]
    # What clang compiles with -fopenmp needs its own runtime, which serves GCC's objects too.
    libraries = ["-fopenmp" if flag == "-lgomp" else flag for flag in request.link_flags]
    # As in nvcc, the order of objects and libraries does not matter, and these libraries need no naming.
    grouped = ["-Wl,--start-group", *objects, *libraries, "-Wl,--end-group"]
    grouped += ["-Wl,--push-state,--as-needed", *toolchain.implied_libraries(libraries), "-Wl,--pop-state"]
    grouped += toolchain.builtins()
    return [*_driver(toolchain), *flags, *grouped, *runtime, "-lamdhip64", "-lrt", "-lpthread", "-ldl"]


def _device_link(job: Job, objects: list[str], output: str) -> Iterator[Step]:
    """An object with the linked device code alone, which any linker can add to the host objects."""
    request, toolchain = job.request, job.toolchain
    if not _has_relocatable_code(job):
        yield Step((*_driver(toolchain), "-c", "-o", output, "-x", "c", os.devnull), output)
        return
    archive = os.path.join(job.scratch, "device.a")
    flags = [flag for flag in request.flags if flag != "-shared"]
    flags += _device_flags(job, job.relocatable or toolchain.architectures)
    libraries = [flag for flag in request.link_flags if flag[:2] in ("-l", "-L")]
    mode = ("-fgpu-rdc", "--hip-link", "--emit-static-lib")
    yield Step((*_driver(toolchain), *flags, *mode, *objects, *libraries, "-o", archive), output, archive)


def _lists_dependencies(request: Request) -> bool:
    return any(name.endswith("dependencies-with-compile") for name in request.given)


def _dependency_names(request: Request, source: str) -> list[str]:
    """Left alone, clang would name these after the temporary object."""
    if not _lists_dependencies(request):
        return []
    return [
        *_unless_given(request, "dependency-output", "-MF", _named_after(request, source, ".d")),
        *_unless_given(request, "dependency-target-name", "-MT", _named_after(request, source, ".o")),
    ]


def _unless_given(request: Request, name: str, *flags: str) -> tuple[str, ...]:
    return () if name in request.given else flags


def _named_after(request: Request, source: str, extension: str) -> str:
    return os.path.join(request.value("output-directory"), _stem(source) + extension)


def _stem(path: str) -> str:
    return os.path.splitext(os.path.basename(path))[0]
