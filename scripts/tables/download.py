"""Unpack the vendors' headers from their wheels into a folder, for `python -m scripts.tables`."""

from __future__ import annotations

import re
import subprocess
import sys
import tempfile
import zipfile
from pathlib import Path

import click

from scripts.tables.rows import read_input

_HEADER = r"/include/(.+)"
_WANTED = {"hip-7.1": r"/amd" + _HEADER, "rocm-10": r"/(cy\w+\.pxd)$"}


def unpack(wheel: Path, folder: Path) -> None:
    with zipfile.ZipFile(wheel) as archive:
        for name in archive.namelist():
            match = re.search(_WANTED.get(folder.name, _HEADER), name)
            if match and not name.endswith("/") and ".." not in name:
                path = folder / match[1]
                path.parent.mkdir(parents=True, exist_ok=True)
                path.write_bytes(archive.read(name))


@click.command(help=__doc__)
@click.argument("vendor", type=click.Path(file_okay=False, path_type=Path))
def main(vendor: Path) -> None:
    for folder, requirement in read_input("wheels.tsv", 2):
        with tempfile.TemporaryDirectory() as scratch:
            command = [sys.executable, "-m", "pip", "download", "-q", "--no-deps", "-d", scratch, requirement]
            if subprocess.run(command).returncode:
                raise click.ClickException(f"cannot download {requirement}")
            unpack(next(Path(scratch).glob("*.whl")), vendor / folder)


if __name__ == "__main__":
    main()
