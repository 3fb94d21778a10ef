"""Spell launches as PyTorch does: `hipLaunchKernelGGL((kernel), dim3(grid), dim3(block), ...)`."""

from __future__ import annotations

from hipify.cpp.launches import KERNEL_NAME_MACRO, LAUNCH_MACRO
from hipify.cpp.model import Model
from hipify.cpp.source import Source
from hipify.edits import Edit, splice, wrapping
from hipify.encoding import decode
from hipify.settings import Settings


def with_torchs_launches(original: bytes, translated: bytes) -> bytes:
    """A file that had such calls before is partly written for HIP, and keeps one spelling."""
    decoded = decode(translated)
    if LAUNCH_MACRO not in decoded.text or LAUNCH_MACRO in Source(decode(original).text).words:
        return translated
    source = Source(decoded.text)
    edits: list[Edit] = []
    for call in filter(None, map(Model(source, Settings()).syntax.call, source.find(LAUNCH_MACRO))):
        kernel, *shape = call.arguments[:3]
        if source.word_at(kernel.start) == KERNEL_NAME_MACRO:
            edits.append(Edit(kernel.start, kernel.start + len(KERNEL_NAME_MACRO), b""))
        else:
            edits += wrapping(*kernel, b"(", b")")
        edits += (edit for span in shape for edit in wrapping(*span, b"dim3(", b")"))
    return decoded.encode(splice(decoded.text, edits))
