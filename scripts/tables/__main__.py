"""Write the generated tables of `mappings/` from the vendors' headers."""

from __future__ import annotations

from pathlib import Path
from typing import NamedTuple

import click

from scripts.tables import api, extras, vendors, verdicts
from scripts.tables.declarations import Declarations
from scripts.tables.guards import guard_table
from scripts.tables.matching import Release, Targets
from scripts.tables.rows import Row, flag_set, mark_aliases, read_input, write_tables
from scripts.tables.templates import template_rows

_PROJECT = Path(__file__).parents[2]
_FOLDER = click.Path(exists=True, file_okay=False, path_type=Path, resolve_path=True)


class Sources(NamedTuple):
    toolkits: list[Declarations]
    """The oldest first."""
    releases: list[Release]
    cuda_templates: Declarations
    hip_templates: Declarations


def toolkit_folders(vendor: Path, toolkit: Path) -> list[list[Path]]:
    newest = [vendor / "cuda-13/cccl", vendor / "cuda-13", toolkit / "include"]
    return [[vendor / "cuda-11"], [vendor / "cuda-12"], newest]


def read_sources(vendor: Path, toolkit: Path, rocm: Path, newer: Path) -> Sources:
    toolkits = toolkit_folders(vendor, toolkit)
    releases = [
        Release("", vendors.read_hip(rocm), rocm),
        Release("7.1", vendors.read_hip(rocm, newer=vendor / "hip-7.1")),
        Release("7.2", vendors.read_hip(newer), newer),
        Release("10.0", vendors.read_bindings(vendor / "rocm-10")),
    ]
    return Sources(
        [vendors.read_cuda(folders, rocm) for folders in toolkits],
        releases,
        _together([vendors.read_cuda(folders, rocm, vendors.CUDA_TEMPLATE_HEADERS) for folders in toolkits]),
        vendors.read_hip(rocm, vendors.HIP_TEMPLATE_HEADERS),
    )


def write_names(sources: Sources) -> None:
    cuda, targets = _together(sources.toolkits), Targets(sources.releases)
    rows = list(api.api_rows(cuda, api.public_names(cuda), targets, "exceptions.tsv"))
    rows += template_rows(sources.cuda_templates, sources.hip_templates)
    rows += api.older_rows(targets, {row.cuda for row in rows})
    written = [
        Row(library, name, hip, kind, flags=flag_set(flags), note=note)
        for library, name, hip, kind, flags, note in read_input("written.tsv", 6)
    ]
    rows = list({row.cuda: row for row in rows + written}.values())
    roc = list(api.api_rows(cuda, api.roc_names(cuda), targets, "roc_exceptions.tsv"))
    oldest = sources.releases[0].declarations
    for _, hip, prefix in sources.releases:
        if prefix:
            rows, roc = (list(verdicts.with_removals(table, oldest, hip)) for table in (rows, roc))
            roc = verdicts.with_argument_types(roc, rows + roc, cuda, hip, prefix)
            rows = verdicts.with_argument_types(rows, rows, cuda, hip, prefix)
            rows = list(verdicts.with_member_orders(rows, cuda, hip))
    rows = list(verdicts.with_refusals(rows))
    for folder, table in (("api", rows), ("roc", roc)):
        finished = mark_aliases(api.with_remedies(table), sources.toolkits[-1])
        write_tables(finished, _PROJECT / "mappings" / folder)
    installed = _together([release.declarations for release in reversed(sources.releases) if release.prefix])
    (_PROJECT / "mappings/tags.tsv").write_text(extras.tag_table(rows, cuda, installed))
    (_PROJECT / "mappings/renumbered.tsv").write_text(extras.renumbered_table(rows, cuda, installed))
    emulated = (row[0] for path in _PROJECT.glob("mappings/api/emulated_*") for row in read_input(path, 1))
    mapped = {row.cuda for row in rows + roc if row.hip} | ({row.cuda for row in rows} & set(emulated))
    (_PROJECT / "tests/tables/cuda_signatures.tsv").write_text(extras.signature_table(mapped, cuda))
    (_PROJECT / "tests/tables/cuda_members.tsv").write_text(extras.member_table(mapped, cuda))


def _together(toolkits: list[Declarations]) -> Declarations:
    """The last one that has a name says what it is."""
    return {name: declared for toolkit in toolkits for name, declared in toolkit.items()}


@click.command(help=__doc__)
@click.argument("vendor", type=_FOLDER)
@click.option("--toolkit", type=_FOLDER, default="/usr/local/cuda", help="An installed CUDA 13.")
@click.option("--rocm", type=_FOLDER, envvar="HIPIFY_ROCM_6_4", required=True, help="ROCm 6.4.")
@click.option("--newer", type=_FOLDER, envvar="HIPIFY_ROCM_7_2", required=True, help="ROCm 7.2.")
def main(vendor: Path, toolkit: Path, rocm: Path, newer: Path) -> None:
    write_names(read_sources(vendor, toolkit, rocm, newer))
    folders = [folder for folders in toolkit_folders(vendor, toolkit) for folder in folders]
    guards = guard_table(_PROJECT / "mappings/headers.tsv", folders, rocm / "include")
    (_PROJECT / "mappings/guards.tsv").write_text(guards)


if __name__ == "__main__":
    main()
