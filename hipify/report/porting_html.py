"""The porting report as one page that needs no other file and no network.

Users' text reaches the page only through `_text`, or as JSON that the script puts in text nodes.
"""

from __future__ import annotations

import base64
import hashlib
import html
import json
import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from importlib import resources
from itertools import chain
from string import Template

from hipify.report.formats import printable
from hipify.report.porting import Cause, Port, ScannedFile, Share
from hipify.report.porting_text import oldest_rocm_reason
from hipify.report.side_by_side import side_by_side
from hipify.report.wording import counted, percent, release
from hipify.tables.diagnostics import catalogue
from hipify.tables.libraries import library

_EXAMPLES = 5

BothSides = Callable[[ScannedFile], tuple[list[str], list[str]]]
"""Gives the lines of a file before and after translation."""


def as_html(port: Port, name: str, both_sides: BothSides) -> bytes:
    places = {file.source: index for index, file in enumerate(port.files)}
    script = _asset("page.js")
    causes = "".join(_cause(cause, places, cause is port.causes[0]) for cause in port.causes)
    opportunities = "".join(_cause(cause, places, False) for cause in port.opportunities)
    codes = sorted({found.code for file in port.files for found in file.diagnostics})
    values = {
        "name": _text(name),
        "subtitle": f"{counted(len(port.files), 'file')} to port, scanned for ROCm {release(port.target)}",
        "figures": _figures(port),
        "chart": "".join(_bar(key, share) for key, share in port.libraries),
        "packages": _packages(port),
        "causes": causes or '<p class="quiet">Nothing: there is no error and no warning.</p>',
        "opportunities": opportunities and f"<h2>Opportunities</h2>{opportunities}",
        "code_options": _options("code", ((code, code) for code in codes)),
        "library_options": _options("library", ((key, library(key).title) for key, _ in port.libraries)),
        "style": _asset("page.css"),
        "script": script,
        "script_hash": base64.b64encode(hashlib.sha256(script.encode()).digest()).decode(),
    }
    head, tail = (Template(half).substitute(values) for half in _asset("page.html").split("$data\n"))
    # Piece by piece: as one string, a large page takes up to four times its size.
    pieces = chain([head], _data(port, codes, both_sides), [tail])
    return b"".join(piece.encode(errors="backslashreplace") for piece in pieces)


def _figures(port: Port) -> str:
    automatic, uses = port.share
    ready = sum(not file.needs_person for file in port.files)
    errors, warnings = port.count_of("error"), port.count_of("warning")
    figures = (
        (
            "Translates by itself",
            percent(automatic, uses),
            f"{automatic:,} of {counted(uses, 'CUDA use')}",
            "",
        ),
        ("Files that need no person", f"{ready:,}", f"of {len(port.files):,}", ""),
        ("Errors", f"{errors:,}", f"and {counted(warnings, 'warning')}", "error" if errors else ""),
        ("Oldest ROCm that will do", release(port.oldest_rocm), oldest_rocm_reason(port), ""),
    )
    return "".join(
        f'<div class="card {tone}"><dt>{label}</dt><dd class="figure">{figure}</dd>'
        f'<dd class="quiet">{_text(detail)}</dd></div>'
        for label, figure, detail, tone in figures
    )


def _bar(key: str, share: Share) -> str:
    parts = {"automatic": share.automatic, "manual": share.uses - share.automatic}
    bar = "".join(
        f'<span class="{kind}" style="width:{100 * count / share.uses:.2f}%"></span>'
        for kind, count in parts.items()
        if count
    )
    label = f"{parts['automatic']:,} translate by themselves, {parts['manual']:,} need a person"
    return (
        f'<tr><th scope="row">{_text(library(key).title)}</th>'
        f'<td><div class="bar" role="img" aria-label="{label}" title="{label}">{bar}</div></td>'
        f'<td class="quiet">{share.uses:,}</td><td>{percent(*share)}</td></tr>'
    )


def _packages(port: Port) -> str:
    if not port.amd_packages:
        return '<p class="quiet">None: no CUDA was found.</p>'
    items = "".join(f"<li><code>{_text(name)}</code></li>" for name in port.amd_packages)
    debian = _text(" ".join(port.debian_packages))
    return f'<ul class="packages">{items}</ul><p class="legend quiet">In Debian: {debian}</p>'


def _cause(cause: Cause, places: Mapping[str, int], is_open: bool) -> str:
    code, examples = _text(cause.explanation.code), []
    for found, count in cause.examples()[:_EXAMPLES]:
        place = _text(f"{found.path.rpartition('/')[2]}:{found.line}")
        if found.path in places:
            place = f'<a href="#{places[found.path]}:{found.line}" title="{_text(found.path)}">{place}</a>'
        times = f' <span class="quiet">&times;{count:,}</span>' if count > 1 else ""
        examples.append(f"<li>{place} {_text(found.message)}{times}</li>")
    has_files = any(found.path in places for found in cause.diagnostics)
    button = f'<button data-code="{code}">Show {counted(cause.files, "file")}</button>' if has_files else ""
    return (
        f'<details class="cause {cause.severity}"{" open" if is_open else ""}><summary>'
        f'<span class="badge">{cause.severity}</span><span>{_prose(cause.title)}</span>'
        f'<span class="quiet">{len(cause.diagnostics):,} in {counted(cause.files, "file")}</span></summary>'
        f"<div><p><b>Remedy.</b> {_prose(cause.explanation.remedy)}</p><ul>{''.join(examples)}</ul>"
        f'<p>{button} <code class="quiet">hipify explain {code}</code></p></div></details>'
    )


def _options(kind: str, choices: Iterable[tuple[str, str]]) -> str:
    return "".join(f'<option value="{kind}:{_text(key)}">{_text(label)}</option>' for key, label in choices)


def _data(port: Port, codes: Iterable[str], both_sides: BothSides) -> Iterator[str]:
    remedies = {code: catalogue()[code].remedy for code in codes if code in catalogue()}
    yield _json("index", {"files": list(map(_index_entry, port.files)), "remedies": remedies})
    for index, file in enumerate(port.files):
        yield _json(f"diff-{index}", side_by_side(*both_sides(file), file.diagnostics))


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


def _json(name: str, value: object) -> str:
    """With no `<` in it, nothing in the data can end the element or open a comment."""
    text = json.dumps(value, ensure_ascii=False, separators=(",", ":")).replace("<", "\\u003c")
    return f'<script type="application/json" id="{name}">{text}</script>\n'


def _text(text: str) -> str:
    return html.escape(printable(text))


def _prose(text: str) -> str:
    """The catalogue marks code with backticks."""
    return re.sub(r"`([^`]+)`", r"<code>\1</code>", _text(text))


def _asset(name: str) -> str:
    return (resources.files("hipify.report") / "page" / name).read_text(encoding="utf-8")
