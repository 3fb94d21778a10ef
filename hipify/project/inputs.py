"""The files to translate or copy: those that are found, and the left-out ones that the build names."""

from __future__ import annotations

import glob
import os
import re
from collections.abc import Collection, Iterator
from contextlib import suppress

from hipify.diagnostics import HipifyError
from hipify.encoding import decode
from hipify.project import disk, paths
from hipify.project.discover import BUILD_FOLDER, CMAKE_FILES, Listing, discover, entry_of, settle_links
from hipify.project.ignores import GITIGNORE
from hipify.project.languages import language_of
from hipify.tables.diagnostics import diagnostic

# Every kind of build script is read alike, as words: a wrong guess only brings in one file too many.
_WORD = re.compile(r'"([^"\n]*)"|([^\s"\'(),;:=#\[\]]+)|#.*')
_VARIABLE = re.compile(r"\$(?:\{\w+\}|\(\w+\)|\w+)")
_PLACEHOLDERS = (".gitkeep", ".keep")
_CODE = ("source", "header", "cmake")


def list_input(root: str, leave_out: Collection[str] = ()) -> Listing:
    """`root` is a real path."""
    not_builds: set[str] = set()
    while True:
        listing = discover(root, leave_out=leave_out, not_builds=not_builds)
        mistaken = _add_named(root, listing) if listing.ignored else set()
        if not mistaken:
            break
        not_builds |= mistaken
    for folder, reason in listing.ignored.items():
        # The repository keeps such a folder because the build writes into it.
        for path in (f"{folder}/{name}" for name in _PLACEHOLDERS if reason == GITIGNORE):
            if os.path.isfile(f"{root}/{path}"):
                listing.entries[path] = entry_of(path, os.stat(f"{root}/{path}"))
        if (
            reason == BUILD_FOLDER
            and not re.search(f"(?i)build|{CMAKE_FILES}", folder)
            and (file := _code_in(root, folder))
        ):
            message = f"it is left out as a CMake build folder, but holds {file}"
            listing.diagnostics.append(diagnostic(folder, 1, 1, "source-left-out", message))
    listing = listing._replace(entries=dict(sorted(listing.entries.items())))
    settle_links(root, listing)
    return listing


def _add_named(root: str, listing: Listing) -> set[str]:
    """Add what only git ignores, and warn of the rest. Returns the build folders that hold named sources."""
    mistaken = set()
    scripts = [path for path in listing.entries if language_of(path) in ("cmake", "script")]
    for script in scripts:
        for line, column, path in _named_by(root, script, listing):
            place = next((each for each in (path, *paths.ancestors(path)) if each in listing.ignored), None)
            if place is None or path in listing.entries or CMAKE_FILES in path.split("/"):
                continue
            reason = listing.ignored[place]
            if reason == GITIGNORE and not _is_in_build_folder(root, path):
                listing.entries[path] = entry_of(path, os.stat(f"{root}/{path}"))
                scripts += [path] * (language_of(path) == "cmake")
            elif reason == BUILD_FOLDER and language_of(path) != "cmake":
                mistaken.add(place)
            elif reason not in (GITIGNORE, BUILD_FOLDER):
                message = f"the build names {path}, which is left out ({reason})"
                listing.diagnostics.append(diagnostic(script, line, column, "source-left-out", message))
    return mistaken


def _named_by(root: str, script: str, listing: Listing) -> Iterator[tuple[int, int, str]]:
    """The unlisted C++ and CMake files that a script's words name, from its folder or from the root."""
    text = ""
    with suppress(OSError, HipifyError):  # Reported when the file is translated.
        text = os.fsdecode(decode(disk.read_source(f"{root}/{script}")).text).replace("\0", " ")
    is_recursive = "GLOB_RECURSE" in text
    for number, line in enumerate(text.splitlines(), 1):
        for word in _WORD.finditer(_VARIABLE.sub(lambda found: "$" * len(found[0]), line)):
            name = re.sub(r"\$+", "*", re.sub(r"^\$+/", "", word[1] or word[2] or ""))
            if "add_subdirectory" in line.lower():
                name += "/CMakeLists.txt"
            if language_of(name) not in (("source",) if "*" in name else _CODE):
                continue
            if is_recursive and "*" in paths.name_of(name):
                name = paths.join(paths.join(paths.folder_of(name), "**"), paths.name_of(name))
            for pattern in dict.fromkeys(
                paths.join(folder, name) for folder in (paths.folder_of(script), "")
            ):
                if pattern in listing.entries:
                    break
                found = [] if paths.is_outside(pattern) else _files(root, pattern)
                yield from ((number, word.start() + 1, path) for path in found)
                if found:
                    break


def _files(root: str, pattern: str) -> list[str]:
    found = glob.glob(pattern, root_dir=root, recursive=True)
    return sorted(path.replace(os.sep, "/") for path in found if os.path.isfile(f"{root}/{path}"))


def _is_in_build_folder(root: str, path: str) -> bool:
    """What an ignored build has generated is no source."""
    return any(
        "build" in above.lower() and os.path.exists(f"{root}/{above}/CMakeCache.txt")
        for above in paths.ancestors(path)
    )


def _code_in(root: str, folder: str) -> str | None:
    for above, subfolders, names in os.walk(f"{root}/{folder}"):
        subfolders[:] = sorted(set(subfolders) - {CMAKE_FILES, "_deps"})
        if found := [name for name in names if language_of(name) in ("source", "header")]:
            return paths.from_root(os.path.join(above, min(found)), root)
    return None
