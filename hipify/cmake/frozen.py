"""The commands that no rule may touch: where a comment says so, and where a person wrote for ROCm."""

import re
from itertools import pairwise

from hipify.cmake.script import Script
from hipify.cmake.syntax import BRANCHES, Command
from hipify.cpp.suppressions import Suppressions

_ROCM_FILE = r"(?:^|[/_-]|find|load)(?:hip|rocm|rccl)(?:[/_-]|\.cmake$)"


def freeze(script: Script, suppressions: Suppressions, keep_rocm_parts: bool) -> None:
    """In a project for both vendors, the reverse has to leave the project's own ROCm build as it is."""
    is_rocm_file = keep_rocm_parts and re.search(_ROCM_FILE, script.path.lower()) is not None
    for_rocm = set()
    for command in script.commands:
        if keep_rocm_parts and (is_rocm_file or command.block in for_rocm or _asks_for_rocm(command)):
            for_rocm.add(command)
        ends = (command.offset, command.args[-1].offset if command.args else command.offset)
        command.frozen = command in for_rocm or any(map(suppressions.is_off, ends))


def serves_two_vendors(script: Script) -> bool:
    """Whether a condition asks for CUDA, or offers another way than ROCm."""
    if any("CUDA" in value for command in script.named("if", "elseif") for value in command.values):
        return True
    return any(
        command.name in BRANCHES and previous.block and _asks_for_rocm(previous.block)
        for previous, command in pairwise(script.commands)
    )


def _asks_for_rocm(command: Command) -> bool:
    values = command.values if command.name in ("if", "elseif") else []
    if "OR" in values or "IN_LIST" in values:
        return False
    return any(
        previous != "NOT"
        and re.search(r"(?:\b|_)(?:ROCM|ROCm|HIP|AMD)(?:\b|_)", value)
        and not re.search(r"CMAKE_HIP_|HIP_PACKAGE_|HIP_CLANG_FLAGS|hip_HIPCC", value)
        for previous, value in pairwise(["", *values])
    )
