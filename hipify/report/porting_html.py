"""The porting report as one page that needs no other file and no network.

Users' text reaches the page only through Jinja's escaping, or as JSON that the script puts in text nodes.
"""

from __future__ import annotations

import base64
import hashlib
import io
from collections.abc import Callable
from importlib import resources

import jinja2

from hipify.diagnostics import printable
from hipify.report.porting import Port, ScannedFile
from hipify.report.porting_text import oldest_rocm_reason
from hipify.report.side_by_side import side_by_side
from hipify.report.wording import counted, percent, release
from hipify.tables.diagnostics import catalogue
from hipify.tables.libraries import library

BothSides = Callable[[ScannedFile], tuple[list[str], list[str]]]
"""Gives the lines of a file before and after translation."""


def as_html(port: Port, name: str, both_sides: BothSides) -> bytes:
    environment = jinja2.Environment(
        autoescape=True, undefined=jinja2.StrictUndefined, trim_blocks=True, lstrip_blocks=True
    )
    environment.policies["json.dumps_kwargs"] = {"ensure_ascii": False, "separators": (",", ":")}
    environment.filters.update(counted=counted, printable=printable, release=release, number="{:,}".format)
    script = _asset("page.js")
    codes = sorted({found.code for file in port.files for found in file.diagnostics})
    remedies = {code: catalogue()[code].remedy for code in codes if code in catalogue()}
    pieces = environment.from_string(_asset("page.html.jinja")).generate(
        port=port,
        name=name,
        codes=codes,
        places={file.source: index for index, file in enumerate(port.files)},
        rocm_reason=oldest_rocm_reason(port),
        library=library,
        percent=percent,
        index={"files": list(map(_index_entry, port.files)), "remedies": remedies},
        diffs=(side_by_side(*both_sides(file), file.diagnostics) for file in port.files),
        style=_asset("page.css"),
        script=script,
        script_hash=base64.b64encode(hashlib.sha256(script.encode()).digest()).decode(),
    )
    page = io.BytesIO()  # As one string, a large page takes up to four times its size.
    page.writelines(piece.encode(errors="backslashreplace") for piece in pieces)
    return page.getvalue()


def _index_entry(file: ScannedFile) -> dict[str, object]:
    return {
        "path": printable(file.source),
        **file.share._asdict(),
        "share": percent(*file.share),
        "errors": file.count_of("error"),
        "warnings": file.count_of("warning"),
        "codes": sorted({found.code for found in file.diagnostics}),
        "libraries": sorted({use.library for use in file.uses}),
    }


def _asset(name: str) -> str:
    return (resources.files("hipify.report") / "page" / name).read_text(encoding="utf-8")
