"""What the commands depend on in the files that a command line names."""

from __future__ import annotations

import mmap
import re
import shlex
from collections.abc import Iterator, Sequence

from hipify.diagnostics import HipifyError
from hipify.flags.parse import parse

_MAX_NESTING = 16


def split_words(text: str, origin: str) -> list[str]:
    try:
        return shlex.split(text)
    except ValueError as error:
        raise HipifyError(f"{origin}: {str(error).lower()}") from None


def expand_options_files(args: Sequence[str], depth: int = 0) -> Iterator[str]:
    for option in parse(args):
        if option.name != "options-file" or option.incomplete:
            yield from args[option.start : option.stop]
            continue
        for path in option.values:
            if depth > _MAX_NESTING:
                raise HipifyError(f"{path}: the options file includes itself")
            with open(path, encoding="utf-8-sig", errors="surrogateescape") as file:
                yield from expand_options_files(split_words(file.read(), path), depth + 1)


def needs_hip_compiler(path: str) -> bool:
    """Thrust and CUB build with a host compiler, and rocThrust and hipCUB do not."""
    return bool(_find_all(path, rb'#[ \t]*include[ \t]*[<"](?:thrust|hipcub|rocprim)/'))


def relocatable_architectures(inputs: Sequence[str], link_flags: Sequence[str]) -> list[str]:
    """The targets of the device code that still has to be linked. nvcc needs no flag to link it either."""
    folders = [flag[2:] for flag in link_flags if flag.startswith("-L")]
    archives = (f"{folder}/lib{flag[2:]}.a" for flag in link_flags if flag[:2] == "-l" for folder in folders)
    paths = [*inputs, *archives]
    section = rb"__CLANG_OFFLOAD_BUNDLE__hip(?:v4)?-amdgcn-amd-amdhsa--([\w:+-]+)\0"
    return sorted({name.decode() for path in paths for name in _find_all(path, section)})


def last_member(archive: bytes) -> bytes:
    """clang puts the linked device code after the host objects."""
    start = end = len(b"!<arch>\n")
    while (header := end + end % 2) < len(archive):
        start = header + 60
        end = start + int(archive[header + 48 : header + 58])
    return archive[start:end]


def _find_all(path: str, pattern: bytes) -> list[bytes]:
    try:
        with open(path, "rb") as file, mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ) as data:
            return re.findall(pattern, data)
    except (OSError, ValueError):  # Missing or empty. The compiler says so better.
        return []


def joined_dependencies(listing: bytes, more: bytes, has_phony_targets: bool) -> bytes:
    """One rule with a blank before its colon, as nvcc writes. Makefiles that rework it count on that."""
    rule, *phony = re.split(rb"(?<!\\)\n", listing, maxsplit=1)
    rule = re.sub(rb":(?=\s)", b" :", rule, count=1)
    known, found = (re.findall(rb"(?:\\.|[^\s\\])+", text) for text in (rule, more))
    new = [path for path in found[1:] if path not in known]
    added = b"".join(path + b":\n" for path in new if has_phony_targets)
    return b" \\\n  ".join([rule, *new]) + b"\n" + b"".join(phony) + added
