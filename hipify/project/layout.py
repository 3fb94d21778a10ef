"""Where things go in the output: new names, links, and the support folders."""

from __future__ import annotations

import os
from collections.abc import Collection, Iterable, Mapping

from hipify.diagnostics import Diagnostic
from hipify.facts import SUPPORT_FOLDER
from hipify.project import paths
from hipify.project.discover import Entry
from hipify.project.languages import is_template
from hipify.tables.diagnostics import diagnostic


def suffixes(reverse: bool) -> tuple[str, str]:
    """The extension that `rename` replaces, and its replacement."""
    return (".hip", ".cu") if reverse else (".cu", ".hip")


def plan_renames(
    candidates: Iterable[str], existing: Iterable[str], reverse: bool
) -> tuple[dict[str, str], list[Diagnostic]]:
    """New names. A file keeps its own when the new one is taken, even in another letter case."""
    old, new = suffixes(reverse)
    taken = {path.casefold() for path in existing}
    renames, diagnostics = {}, []
    for path in candidates:
        if not path.lower().endswith(old):
            continue
        renamed = path[: -len(old)] + new
        if renamed.casefold() in taken:
            message = f"it keeps its name, because {paths.name_of(renamed)} is taken"
            diagnostics.append(diagnostic(path, 1, 1, "rename-collision", message))
        else:
            taken.add(renamed.casefold())
            renames[path] = renamed
    return renames, diagnostics


def respell(name: str, output: str) -> str:
    """An include's name, with the slashes, letter case and extension that find the file at `output`."""
    if f"/{output}".endswith(f"/{name}"):
        return name
    written, actual = name.replace("\\", "/").split("/"), output.split("/")
    written[-1] = actual[-1]
    for index in range(2, min(len(written), len(actual)) + 1):
        if written[-index].lower() != actual[-index].lower():
            break
        written[-index] = actual[-index]
    return "/".join(written)


def link_text(entry: Entry, renames: Mapping[str, str]) -> str | None:
    """What a link says in the output. One into the tree stays in the output."""
    if entry.link is None or entry.target is None:
        return entry.link
    folder = paths.folder_of(entry.path)
    first_step = paths.join(folder, entry.link.replace(os.sep, "/"))
    stays_inside = not paths.is_outside(first_step)
    if stays_inside and first_step not in renames and entry.target not in renames:
        return entry.link
    return paths.relative(renames.get(entry.target, entry.target), folder)


class SupportFolders:
    """Which support folder serves each file."""

    def __init__(self, entries: Collection[Entry]) -> None:
        self._linked = {entry.target for entry in entries}
        self._subfolders: dict[str, set[str]] = {}
        for entry in entries:
            root, below = _split_at_include(entry.path)
            if root and "/" in below and not below.startswith(SUPPORT_FOLDER + "/"):
                self._subfolders.setdefault(root, set()).add(below.partition("/")[0])

    def of(self, path: str, is_header: bool) -> str | None:
        """None when the file has no fixed place, so that its support has to be inline."""
        if is_template(path) or path in self._linked:
            return None
        root, below = _split_at_include(path) if is_header else ("", "")
        # What is installed is `include/` or its only subfolder, and the support has to go with it.
        if root and "/" in below and self._subfolders.get(root) == {below.partition("/")[0]}:
            root += below.partition("/")[0] + "/"
        return root + SUPPORT_FOLDER


def _split_at_include(path: str) -> tuple[str, str]:
    """The path up to the last folder named `include`, with its slash, and the rest."""
    above, found, below = f"/{path}".rpartition("/include/")
    return ((above + found)[1:], below) if found else ("", path)
