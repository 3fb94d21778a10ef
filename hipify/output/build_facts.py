"""Describe a mirrored tree to the CMake package: what goes in, what comes out, and what to watch."""

from __future__ import annotations

import os
import re
from collections.abc import Collection, Iterable, Iterator

from hipify.cmake import tables
from hipify.flags.libraries import libraries
from hipify.project import keys, paths
from hipify.project.ignores import GITIGNORE, HIPIFYIGNORE
from hipify.project.plan import Plan
from hipify.tables.files import read_rows

# CMake's lists, or the syntax of Ninja or Make, cannot hold these.
_UNTRACKABLE = r'[;\[\]<>|#$%:*?"\\\x00-\x1f]'
# Ninja ends a path in a depfile at these, so an edit to such a file configures the build again instead.
_NOT_IN_DEPFILE = r"[&'^`\x7f]"


def cmake_script(plan: Plan, source: str, outputs: Collection[str], settings_files: Iterable[str]) -> str:
    """Variables for `HipifyMirror.cmake`. Paths are relative, except those of `configure_inputs`."""
    tasks = [task for task in plan.tasks if _is_trackable(task.entry.path)]
    is_file = {task.output: os.path.isfile(f"{source}/{task.entry.path}") for task in plan.tasks}
    ignore_files = (
        task.entry.path for task in tasks if paths.name_of(task.output) in (GITIGNORE, HIPIFYIGNORE)
    )
    # Folder by folder: a recursive glob would see .git and the build folder change. CMake writes what a glob
    # found into a script, unescaped, so a folder with an odd name in it is watched by its time instead.
    folders = list(filter(_is_trackable, plan.searched))
    globbed = [folder for folder in folders if _has_only_trackable_names(f"{source}/{folder}")]
    configure_inputs = (
        *(f"{source}/{folder}" for folder in sorted(set(folders) - set(globbed))),
        *(f"{source}/{path}" for path in _inputs(plan) if re.search(_NOT_IN_DEPFILE, path)),
        *keys.tool_files(),
        *settings_files,
        *(f"{source}/{path}" for path in ignore_files),
        *(f"{source}/{task.entry.path}" for task in tasks if task.role == "build" and is_file[task.output]),
    )
    lists: dict[str, Iterable[str]] = {
        "inputs": _inputs(plan),
        "outputs": (path for path in sorted(outputs) if is_file.get(path, True) and _is_trackable(path)),
        "renamed": (f"{task.entry.path}|{task.output}" for task in tasks if task.entry.path != task.output),
        "globs": [*(f"{folder or '.'}/*" for folder in globbed), *_awaited(plan)],
        "hip_sources": filter(_is_trackable, sorted(plan.host_sources().thrust)),
        "configure_inputs": (os.path.abspath(path).replace(os.sep, "/") for path in configure_inputs),
        "libraries": _libraries(),
        "architectures": plan.settings.gpu_architectures,
        "untracked": (
            re.sub(_UNTRACKABLE, "?", path)
            for path, role in plan.roles.items()
            if role != "other" and not _is_trackable(path)
        ),
    }
    return "".join(
        f"set({name}\n" + "".join(f"  {_quoted(item)}\n" for item in items) + ")\n"
        for name, items in lists.items()
    )


def depfile(plan: Plan, source: str, stamp: str) -> str:
    listed = (path for path in _inputs(plan) if not re.search(_NOT_IN_DEPFILE, path))
    inputs = (os.path.normpath(os.path.join(source, path)) for path in listed)
    return " \\\n  ".join([_escaped(stamp) + ":", *map(_escaped, inputs)]) + "\n"


def _inputs(plan: Plan) -> list[str]:
    files = {task.entry.path for task in plan.tasks if task.link is None}
    return sorted(filter(_is_trackable, files.union(plan.findings.surveys)))


def _awaited(plan: Plan) -> list[str]:
    """The included files that are missing from an ignored or outside folder, or their missing folders."""
    watched, awaited = set(plan.searched), set()
    for path in (path for path, stamp in plan.unlisted.items() if stamp is None):
        while (folder := paths.folder_of(path)) and not os.path.isdir(os.path.join(plan.root, folder)):
            path = folder
        if folder not in watched and _is_trackable(path):
            awaited.add(path)
    return sorted(awaited)


def _libraries() -> Iterator[str]:
    """`what a CUDA target links|ROCm's library|its package|its target`."""
    aliases = {row[0]: row[1] for row in read_rows("cmake/targets.tsv", 2)}
    names = {f"{prefix}{name}": name for name in libraries() for prefix in ("", "CUDA::")} | aliases
    for name, library in sorted(names.items()):
        if package := tables.package_of_library(library):
            yield f"{name}|{package.library}|{package.package}|{package.target if package.package else ''}"


def _is_trackable(path: str) -> bool:
    return not re.search(_UNTRACKABLE, path)


def _has_only_trackable_names(folder: str) -> bool:
    try:
        return all(map(_is_trackable, os.listdir(folder)))
    except OSError:  # The plan has reported it.
        return False


def _quoted(text: str) -> str:
    return '"' + re.sub(r'([\\"$;])', r"\\\1", text) + '"'


def _escaped(path: str) -> str:
    return re.sub(r"([ #])", r"\\\1", path.replace(os.sep, "/")).replace("$", "$$")
