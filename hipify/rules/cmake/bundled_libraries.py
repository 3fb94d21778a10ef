"""A downloaded or vendored CUB, Thrust or CCCL gives way to ROCm's, which is found beside HIP's headers.

Before: FetchContent_Declare(cccl GIT_REPOSITORY https://github.com/NVIDIA/cccl.git GIT_TAG v2.8.0)
After: FetchContent_Declare(cccl DOWNLOAD_COMMAND ${CMAKE_COMMAND} -E true)

Before (deps/thrust/thrust/version.h):
Before (deps/thrust/thrust/device_vector.h):
Before: include_directories(src deps/thrust)
Removes: deps/thrust
"""

import posixpath
from collections.abc import Iterable

from hipify.cmake import Argument, Phase, Project, Script, contexts, forward, sites, sources, tokens
from hipify.cmake.syntax import SCOPES
from hipify.cmake.words import replace_words, words

# The download gives an empty folder, so what the project does with that goes on working.
_NO_DOWNLOAD = ("DOWNLOAD_COMMAND", "${CMAKE_COMMAND}", "-E", "true")
_NO_BUILD = ("CONFIGURE_COMMAND", '""', "BUILD_COMMAND", '""', "INSTALL_COMMAND", '""')


@forward(Phase.MODERNISE)
def drop_downloads(script: Script, project: Project) -> None:
    for command, name in sites.downloads(script).items():
        if command.name.startswith(("cpm", "rapids")):
            script.replace(command, [("set", f"{name}_SOURCE_DIR", '"${CMAKE_CURRENT_BINARY_DIR}"')])
        else:
            del command.args[1:]
            command.insert(1, *_NO_DOWNLOAD, *_NO_BUILD * (command.name == "externalproject_add"))
        script.report(command, "vendored-library", f"{name} is not downloaded: ROCm's takes its place")


@forward(Phase.MODERNISE)
def drop_folders(script: Script, project: Project) -> None:
    if not project.facts.downloads and not project.facts.folders.vendored:
        return
    listing = sources.Listing(script)
    for command in script.named("add_subdirectory", "include"):
        variables = (name.lower().removesuffix("_source_dir") for name in tokens.references(command.first))
        if project.facts.downloads.intersection(variables) or _is_vendored(
            project, listing.patterns(command.args[:1])
        ):
            script.remove(command)
    for command in script.named(*contexts.INCLUDE_COMMANDS, "cuda_include_directories"):
        found = words(command.args[command.name.startswith("target") :])
        folders = {word: list(listing.patterns([Argument(word.text)])) for word in found}
        unwanted = {word: "" for word in found if _is_vendored(project, folders[word])}
        replace_words(command, found, unwanted)
        if unwanted and all(
            word in unwanted or word.text in (*SCOPES, "SYSTEM", "BEFORE", "AFTER") for word in found
        ):
            script.remove(command)
        for word in found:
            below = {
                posixpath.normpath(f"{folder}/thrust") for folder in folders[word] if word not in unwanted
            }
            for thrust in below.intersection(dict(project.facts.folders.vendored)):
                script.report(word.arg, "vendored-library-in-path", f"{thrust} hides rocThrust: remove it")


def _is_vendored(project: Project, paths: Iterable[str]) -> bool:
    copies = tuple(f"{copy}/" for _, copy in project.facts.folders.vendored)
    return {f"{path}/".startswith(copies) for path in paths} == {True}
