"""Translate the CMake files of a project that is held in memory."""

import posixpath

from hipify.cmake import pipeline
from hipify.facts import SUPPORT_FOLDER, BuildContext
from hipify.settings import Settings


def is_cmake(path):
    return path.endswith(("CMakeLists.txt", ".cmake", ".cmake.in", "Presets.json"))


def translations(files, reverse=False, facts=(), renames=None, **settings):
    """`files` maps paths to bytes. The result maps those of the CMake files to their translations."""
    settings = Settings(**settings)
    builds = {path: data for path, data in files.items() if is_cmake(path)}
    surveys = (pipeline.survey(data, path, settings, reverse).facts for path, data in builds.items())
    known = frozenset(facts).union(*surveys)
    roles = {path: "header" if path.endswith((".h", ".cuh")) else "source" for path in files}
    result = {}
    for path, data in builds.items():
        support = posixpath.relpath(f"/{SUPPORT_FOLDER}", f"/{posixpath.dirname(path)}")
        context = BuildContext(path, reverse, roles, renames or {}, facts=known, support_dir=support)
        result[path] = pipeline.translate(data, context, settings)
    return result


def translated(files, reverse=False, **options):
    return files | {path: each.data for path, each in translations(files, reverse, **options).items()}
