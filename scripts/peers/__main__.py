"""Run hipify-perl and PyTorch's translator beside ours, and say why the results differ."""

from __future__ import annotations

import os
import sys
import tempfile
from pathlib import Path

import click

from scripts.peers.compare import KINDS, PEERS, compare
from scripts.peers.kinds import read_rocm


@click.command(help=f"{__doc__}\n\nNeeds ROCM_PATH, TORCH_UTILS, and hipify-perl on PATH.")
@click.argument("tree", type=click.Path(exists=True, file_okay=False, path_type=Path))
@click.option("-I", "include_dirs", metavar="DIR", multiple=True, help="An include folder, relative to TREE.")
def main(tree: Path, include_dirs: tuple[str, ...]) -> None:
    rocm = read_rocm(Path(os.environ.get("ROCM_PATH", "/opt/rocm")))
    with tempfile.TemporaryDirectory() as scratch:
        found = {peer: compare(peer, tree, list(include_dirs), rocm, Path(scratch)) for peer in PEERS}
    print(f"{'files':<20}", *(f"{peer:>6}" for peer in found))
    print(f"{'all':<20}", *(f"{each.files:>6}" for each in found.values()))
    print(f"{'identical':<20}", *(f"{each.identical:>6}" for each in found.values()))
    for kind in KINDS:
        print(f"{kind:<20}", *(f"{each.files_by_kind[kind]:>6}" for each in found.values()))
    unexplained = [f"{peer}: {line}" for peer, each in found.items() for line in each.unexplained]
    print(*dict.fromkeys(unexplained), f"{len(unexplained)} differences are not explained", sep="\n")
    sys.exit(bool(unexplained))


main()
