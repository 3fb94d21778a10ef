"""Cooperative groups: keep HIP's where only blocks are used, and report what has no counterpart.

Everywhere else the table turns the namespace into `hipify::groups`. Files that pass groups to each
other have to agree, so the choice is made for a whole translation unit. A header can be in several,
so it follows the whole project, and takes its includers with it.

Before: __device__ void f() { cooperative_groups::this_cluster().sync(); }
Reports: groups-unsupported
"""

from __future__ import annotations

from collections.abc import Iterator
from typing import ClassVar

from hipify.cpp.model import Model
from hipify.cpp.source import SOURCE_SUFFIXES, Source
from hipify.facts import Fact
from hipify.rewrite import Unit, forward, survey

_NAMESPACE = b"cooperative_groups"
_NAMES_BEYOND_BLOCKS = frozenset(
    b"thread_group thread_block_tile tiled_partition coalesced_group coalesced_threads grid_group this_grid"
    b" multi_grid_group this_multi_grid block_tile_memory memcpy_async wait_prior invoke_one".split()
)
_MEMBERS_THAT_HIP_LACKS = frozenset({b"num_threads", b"dim_threads", b"group_dim", b"barrier_arrive"})
_CLUSTER_NAMES = frozenset({b"this_cluster", b"cluster_group"})
_CLUSTER_MEMBERS = frozenset({b"cluster_rank", b"cluster_index", b"num_clusters", b"dim_clusters"})
_NEEDS_CLUSTERS = "needs thread block clusters: use global memory and the sync of a grid"
_PRIVATE_NAMESPACES = frozenset({b"details", b"experimental"})


class UsesGroups(Fact, frozen=True):
    in_header: bool


class BeyondBlocks(Fact, frozen=True):
    """It uses more of cooperative groups than HIP's blocks have."""


class BeyondBlocksSomewhere(Fact, frozen=True):
    is_project_wide: ClassVar[bool] = True


@survey(*_NAMES_BEYOND_BLOCKS, *_MEMBERS_THAT_HIP_LACKS, b"this_thread", _NAMESPACE)
def find_groups(model: Model) -> Iterator[Fact]:
    source = model.source
    if _NAMESPACE in source.words:
        yield UsesGroups(source.suffix not in SOURCE_SUFFIXES)
    members = (offset for _, offset in source.find_all(_MEMBERS_THAT_HIP_LACKS) if _is_called(source, offset))
    if (
        not source.words.isdisjoint(_NAMES_BEYOND_BLOCKS)
        or any(source.is_member(offset) or source.qualifier(offset) for offset in members)
        or any(_is_called(source, offset) for offset in source.find(b"this_thread"))
        or any(include.name.endswith("groups/memcpy_async.h") for include in source.includes)
    ):
        yield from (BeyondBlocks(), BeyondBlocksSomewhere())


def _is_called(source: Source, offset: int) -> bool:
    return source.token_after(offset + len(source.word_at(offset))) == b"("


@forward(_NAMESPACE, on_hip=True)
def keep_hips_groups(unit: Unit) -> None:
    needs_ours = BeyondBlocks() in unit.facts or unit.facts >= {UsesGroups(True), BeyondBlocksSomewhere()}
    for offset in unit.source.find(_NAMESPACE):
        if not needs_ours or unit.written_for_hip or not unit.is_open(offset):
            unit.claim(offset)
        else:
            unit.report(
                offset, "warp-emulated", "cooperative groups come from hipify, since HIP's lack what is used"
            )


@forward(*_CLUSTER_NAMES, *_CLUSTER_MEMBERS, *_PRIVATE_NAMESPACES)
def report_unsupported(unit: Unit) -> None:
    if unit.facts.isdisjoint({UsesGroups(True), UsesGroups(False)}):
        return
    source = unit.source
    for word, offset in source.find_all(_CLUSTER_NAMES | _CLUSTER_MEMBERS | _PRIVATE_NAMESPACES):
        if word in _CLUSTER_MEMBERS:
            is_called = source.is_member(offset) and _is_called(source, offset)
            is_groups = (
                is_called and unit.model.runs_on_device(offset) is not False and not unit.model.lookup(offset)
            )
        else:
            is_named = word in _CLUSTER_NAMES or source.qualifier(offset) is not None
            is_groups = is_named and _NAMESPACE in unit.model.namespaces_of(offset)
        if is_groups and unit.is_open(offset):
            name = word.decode()
            cause = "is private to CUDA" if word in _PRIVATE_NAMESPACES else _NEEDS_CLUSTERS
            unit.count(f"cooperative_groups::{name}", "", "cooperative_groups")
            unit.report(offset, "groups-unsupported", f"{name} of cooperative groups {cause}")
