"""Tell which `#if` branches were written for HIP alone, and what the compiler's macros read in the others."""

from __future__ import annotations

import re
from bisect import bisect_left
from collections.abc import Set
from functools import cached_property, lru_cache

from hipify.cpp.conditionals import Branch
from hipify.cpp.conditions import Values, evaluate
from hipify.cpp.lexer import WORD
from hipify.cpp.source import Source
from hipify.settings import Settings
from hipify.tables.macros import macro_table, stated_macros

HIP_COMPILER_MACROS = frozenset(
    {b"__HIP__", b"__HIPCC__", b"__HIPCC_RTC__", b"__HIP_DEVICE_COMPILE__", b"__AMDGCN__"}
    | {b"__HIP_PLATFORM_AMD__", b"__HIP_PLATFORM_HCC__"}
)
_NVCC_MACROS = (b"__CUDACC__", b"__NVCC__")
_HIPCC_MACROS = (b"__HIPCC__", b"__HIP__")
# Translation leaves none of these in CUDA's own code, so a branch that has them was written for HIP.
_WAVEFRONT_CODE = rb"\b__(?:shfl|ballot|syncwarp|activemask|match_a)|HIPIFY_INSTEAD_OF"
_TRANSLATED_WARP_CODE = rb"\bhipify_(?:shfl|ballot|any|all|syncwarp|activemask|match_a|warp_size)"
_GPU_MACRO = rb"__GFX\d+__|__gfx[0-9a-f]+__|__AMDGCN_WAVEFRONT_SIZE(?:__)?|__AMDGPU__"
# Projects switch their hand-written HIP code on with names such as USE_ROCM and APP_HIP_ENABLED.
_HIP_SWITCH = rb"(?:\w+_)?(?:(?:USE|WITH|ENABLE|HAVE)_(?:AMD_)?(?:ROCM|HIP)|(?:ROCM|HIP)_ENABLED)"


def _hip_macros(words: Set[bytes]) -> set[bytes]:
    """Those of `words` that only a HIP build defines."""
    return {
        word
        for word in words
        if word in HIP_COMPILER_MACROS or re.fullmatch(_HIP_SWITCH + b"|" + _GPU_MACRO, word)
    }


def _our_targets() -> set[bytes]:
    return {macro.hip for macro in macro_table()}


def chain_words(branch: Branch) -> set[bytes]:
    """The words in all conditions of the branch's chain."""
    return {word for arm in branch.chain[:64] for word in WORD.findall(arm.condition)}


def _choices(source: Source) -> list[int]:
    """Where a flag is defined, or one of several forms of a macro. A helper with one form is no choice."""
    return sorted(
        directive.start
        for name, forms in source.macro_directives.items()
        for directive in forms
        if directive.keyword == b"define"
        and (source.body_of(directive).start == directive.rest + len(name) or forms[1:])
    )


class Branches:
    def __init__(self, source: Source, settings: Settings, reverse: bool = False) -> None:
        self._reverse = reverse
        self._source = source
        self.settings = settings
        self._hip_only: dict[Branch, bool] = {}

    @cached_property
    def _mentions_hip(self) -> bool:
        conditions = b" ".join(branch.condition for branch in self._source.conditionals.branches)
        return any(part in conditions for part in (b"HIP", b"ROCM", b"AMD", b"__GFX", b"__gfx"))

    def compiler_macros(self, branch: Branch) -> list[Values]:
        """What its condition reads in each of the preprocessor's passes."""
        return _passes(self.settings, self._mentions_hip and self.knows_hip(branch))

    def is_hip_only(self, offset: int) -> bool:
        """No CUDA build compiles this place, but a HIP build may."""
        return self._mentions_hip and any(map(self._is_hip_only, self._source.conditionals.around(offset)))

    def knows_hip(self, branch: Branch) -> bool:
        """The vendors' compilers are told apart here already, so the conditions are right as they are."""
        if HIP_COMPILER_MACROS.isdisjoint(chain_words(branch)):
            return self.detects_each_compiler
        # An arm for HIP that also needs a switch of the project may be off.
        arms = (
            arm
            for arm in branch.chain[:64]
            if not HIP_COMPILER_MACROS.isdisjoint(WORD.findall(arm.condition))
        )
        device = _passes(self.settings, True)[0]
        return any(evaluate(arm.condition, device) is not None for arm in arms)

    def stays_in_reverse(self, branch: Branch) -> bool:
        """The chain tests more than the HIP macros that stand for CUDA's, so someone wrote it for both."""
        by_hand = (HIP_COMPILER_MACROS - _our_targets()) | {macro.cuda for macro in macro_table()}
        words = chain_words(branch)
        if not by_hand.isdisjoint(words) or self.detects_each_compiler:
            return True
        arms = [self._source.code[arm.start : arm.end] for arm in branch.chain[:64]]
        if any(word.startswith(b"HIPIFY_") for word in words & _our_targets()):
            return False  # A chain that was written for both would have kept CUDA's macro.
        return not words.isdisjoint(_HIPCC_MACROS) and (
            any(re.search(_WAVEFRONT_CODE, arm) for arm in arms)
            or (len(arms) > 1 and all(re.search(_TRANSLATED_WARP_CODE, arm) for arm in arms))
        )

    @cached_property
    def detects_each_compiler(self) -> bool:
        """One chain defines macros for nvcc and another for HIP's compiler, as portability headers do."""
        source = self._source
        if source.words.isdisjoint(_NVCC_MACROS) or source.words.isdisjoint(_HIPCC_MACROS):
            return False
        seen, choices = set(), _choices(source)
        for branch in source.conditionals.branches:
            words = chain_words(branch)
            if bisect_left(choices, branch.start) < bisect_left(choices, branch.end):
                seen.add((not words.isdisjoint(_NVCC_MACROS), not words.isdisjoint(_HIPCC_MACROS)))
        return seen >= {(True, False), (False, True)}

    def _is_hip_only(self, branch: Branch) -> bool:
        if branch not in self._hip_only:
            undefined = _hip_macros(chain_words(branch))
            if self._reverse and not self.stays_in_reverse(branch):
                undefined -= _our_targets()
            self._hip_only[branch] = _is_skipped(branch, dict.fromkeys(undefined)) and not _is_skipped(
                branch, {}
            )
        return self._hip_only[branch]


def _is_skipped(branch: Branch, values: Values) -> bool:
    return branch.is_taken(lambda arm: evaluate(arm.condition, values)) is False


@lru_cache(maxsize=16)
def _passes(settings: Settings, untranslated: bool) -> list[Values]:
    """The macros in the device pass, the host pass and a plain compiler."""
    passes: list[Values] = []
    for seen in (("device", "compiler", "header"), ("compiler", "header"), ("header",)):
        macros: dict[bytes, int | None] = {b"__HIP_PLATFORM_NVIDIA__": None, b"__HIP_PLATFORM_NVCC__": None}
        macros[b"__HIP_DEVICE_COMPILE__"] = macros[b"__AMDGCN__"] = 1 if "device" in seen else None
        macros[b"__HIP_PLATFORM_AMD__"] = 1
        for row in stated_macros(settings):
            if (value := row.value(settings)) is not None:
                macros[row.hip] = value if row.defined_by in seen else None
                macros[row.cuda] = None if untranslated else macros[row.hip]
        passes.append(macros)
    return passes
