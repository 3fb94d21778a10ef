"""Cooperative groups: keep HIP's where only blocks are used, and report what has no counterpart.

Everywhere else the table turns the namespace into `hipify::groups`. Files that pass groups to each
other have to agree, so the choice is made for a whole translation unit. A header can be in several,
so it follows the whole project, and takes its includers with it.
"""

from __future__ import annotations

import re
from collections.abc import Iterator

from hipify.cpp.source import Source
from hipify.rewrite import Unit, forward, old_survey

_NAMESPACE = b"cooperative_groups"
_SOURCE_SUFFIXES = frozenset({".cu", ".c", ".cc", ".cpp", ".cxx", ".c++", ".hip"})
_NAMES_BEYOND_BLOCKS = frozenset(
    b"thread_group thread_block_tile tiled_partition coalesced_group coalesced_threads grid_group this_grid"
    b" multi_grid_group this_multi_grid block_tile_memory memcpy_async wait_prior invoke_one".split()
)
_MEMBERS_THAT_HIP_LACKS = frozenset({b"num_threads", b"dim_threads", b"group_dim", b"barrier_arrive"})
_CLUSTER_NAMES = frozenset({b"this_cluster", b"cluster_group"})
_CLUSTER_MEMBERS = frozenset({b"cluster_rank", b"cluster_index", b"num_clusters", b"dim_clusters"})
_PRIVATE_NAMESPACES = frozenset({b"details", b"experimental"})
_ALIAS = rb"\bnamespace\s+(\w+)\s*=\s*(?:::\s*)?cooperative_groups\s*;"
_OPENED = rb"\busing\s+namespace\s+(?:::\s*)?cooperative_groups\s*;"


@old_survey(_NAMESPACE)
def ways_into_groups(source: Source) -> Iterator[str]:
    yield "groups:alias:cooperative_groups"
    if source.suffix not in _SOURCE_SUFFIXES:
        yield "groups:in-header"
    for offset in source.find(_NAMESPACE):
        statement = source.code[max(0, offset - 80) : offset + 40]
        yield from (f"groups:alias:{name.decode()}" for name in re.findall(_ALIAS, statement))
        if re.search(_OPENED, statement):
            yield "groups:opened"


@old_survey(*_NAMES_BEYOND_BLOCKS, *_MEMBERS_THAT_HIP_LACKS, b"this_thread", _NAMESPACE)
def needs_more_than_blocks(source: Source) -> Iterator[str]:
    members = (offset for _, offset in source.find_all(_MEMBERS_THAT_HIP_LACKS) if _is_called(source, offset))
    if (
        not source.words.isdisjoint(_NAMES_BEYOND_BLOCKS)
        or any(source.is_member(offset) or source.qualifier(offset) for offset in members)
        or any(_is_called(source, offset) for offset in source.find(b"this_thread"))
        or any(include.name.endswith("groups/memcpy_async.h") for include in source.includes)
    ):
        yield from ("groups:beyond-blocks", "project:groups:beyond-blocks")


def _is_called(source: Source, offset: int) -> bool:
    return source.token_after(offset + len(source.word_at(offset))) == b"("


@forward(_NAMESPACE, on_hip=True)
def keep_hips_groups(unit: Unit) -> None:
    tags = unit.tags
    needs_ours = "groups:beyond-blocks" in tags or tags >= {
        "groups:in-header",
        "project:groups:beyond-blocks",
    }
    for offset in unit.source.find(_NAMESPACE):
        if not needs_ours or unit.written_for_hip or not unit.is_open(offset):
            unit.claim(offset)
        else:
            unit.report(
                offset, "warp-emulated", "cooperative groups come from hipify, since HIP's lack what is used"
            )


@forward(*_CLUSTER_NAMES, *_CLUSTER_MEMBERS, *_PRIVATE_NAMESPACES)
def report_unsupported(unit: Unit) -> None:
    if "groups:alias:cooperative_groups" not in unit.tags:
        return
    source = unit.source
    for word, offset in source.find_all(_CLUSTER_NAMES | _CLUSTER_MEMBERS | _PRIVATE_NAMESPACES):
        qualifier = source.qualifier(offset)
        if word in _CLUSTER_MEMBERS:
            is_groups = (
                source.is_member(offset) and _is_called(source, offset) and unit.in_device_code(offset)
            )
        elif qualifier:
            is_groups = f"groups:alias:{unit.code[slice(*qualifier)].decode(errors='replace')}" in unit.tags
        else:
            is_groups = word in _CLUSTER_NAMES and "groups:opened" in unit.tags
        if is_groups and unit.is_open(offset):
            name = word.decode()
            cause = "is private to CUDA" if word in _PRIVATE_NAMESPACES else "needs thread block clusters"
            unit.count(f"cooperative_groups::{name}", "", "cooperative_groups")
            unit.report(offset, "groups-unsupported", f"{name} of cooperative groups {cause}")
