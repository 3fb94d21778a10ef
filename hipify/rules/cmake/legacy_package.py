"""`find_package(CUDA)` and its variables, restated with CUDAToolkit and the CUDA language.

Before: find_package(CUDA 10.2 REQUIRED)
Reports: cmake-legacy-cuda
"""

import posixpath

from hipify.cmake import Line, Phase, Project, Script, forward, sites, sources, support_paths, tables, tokens
from hipify.cmake.facts import ROOT, folders_above
from hipify.cmake.variables import SEPARABLE


@forward(Phase.MODERNISE)
def find_toolkit(script: Script, project: Project) -> None:
    if not project.facts.finds_legacy:
        return
    renames, targets, defined = _treatments(project)
    for command in script:
        tokens.rename_variables(command, renames.get)
        tokens.replace_references(command, targets.get)
        if command.name in ("set", "option") and command.first == SEPARABLE:
            command.args[0].value = f"CMAKE_{SEPARABLE}"
    enabled = sites.Earlier(script, sites.enablings(script))
    for find in sites.legacy_finds(script):
        if find.name == "include":
            script.replace(find, [("find_package", "CUDA")])
        find.args[0].value = "CUDAToolkit"
        lines: list[Line] = [("set", name, value) for name, value in defined.items() if name != "CUDA_FOUND"]
        can_enable = not (script.is_installed or sites.in_function(find) or enabled.before(find))
        if can_enable and project.facts.with_legacy_targets:
            lines.insert(0, ("enable_language", "CUDA"))
        if lines and not sites.is_required(find):
            lines = [("if", "CUDAToolkit_FOUND"), *lines, ("endif",)]
        if "CUDA_FOUND" in defined:
            lines.insert(0, ("set", "CUDA_FOUND", defined["CUDA_FOUND"]))
        if project.facts.with_legacy_targets and support_paths.are_usable(script, project):
            lines.append(
                ("option", "CUDA_PROPAGATE_HOST_FLAGS", '"Give GPU files the flags of C++ files"', "ON")
            )
        script.insert_after(find, lines)
        script.report(
            find, "cmake-legacy-cuda", "FindCUDA is replaced by the package `hip` and the HIP language"
        )


@forward(Phase.MODERNISE)
def enable_where_missing(script: Script, project: Project) -> None:
    """FindCUDA's macros worked in any folder once it was found, but a language holds only below its own."""
    places = project.facts.finding_legacy_in_scope
    above = {posixpath.join(folder, ROOT) for folder in folders_above(script.path)[1:]}
    if not project.facts.finds_legacy or any(p in above or not p.endswith(ROOT) for p in places):
        return
    if sites.enablings(script) or (places and not script.is_directory_file):
        return
    enabled = sites.Earlier(script, [])
    for command in sorted(script.named(*sources.LEGACY_COMPILERS), key=script.position):
        if not enabled.before(command):
            enabled.add(command)
            script.insert_before(
                command, [("find_package", "CUDAToolkit", "REQUIRED"), ("enable_language", "CUDA")]
            )


def _treatments(project: Project) -> tuple[dict[str, str], dict[str, str], dict[str, str]]:
    """The variables that are renamed, replaced by a target, and set after the package is found."""
    facts = project.facts
    renames, targets, defined = {}, {}, {}
    for name, value in tables.names_of_kind("legacy").items():
        # A template that we do not read may say `#cmakedefine CUDA_FOUND`.
        in_template = name == "CUDA_FOUND" and facts.configures_files
        if in_template:
            defined[name] = value
        if name not in facts.read:
            continue
        if name in facts.assigned or in_template:
            defined[name] = project.stated(value)
        elif twin := tokens.variable_of(value):
            renames[name] = twin
        elif value.startswith("CUDA::") and facts.always_on and name not in facts.read_by_name:
            targets[name] = value
        else:
            # With the GPU off, a variable is empty where the name of a target would be an error.
            defined[name] = project.stated(value)
    return renames, targets, defined
