"""CUDAToolkit is one package, and ROCm has one for each library.

Before:
    find_package(CUDAToolkit 12 REQUIRED)
    link_libraries(CUDA::cufft)
After: find_package(hip REQUIRED) find_package(hipfft REQUIRED)
"""

from hipify.cmake import Command, Line, Phase, Project, Script, forward, reverse, sites, tables, tokens
from hipify.cmake.tables import Package

_NCCL_VARIABLES = {
    "NCCL_FOUND": "rccl_FOUND",
    "NCCL_INCLUDE_DIRS": "rccl_INCLUDE_DIRS",
    "NCCL_INCLUDE_DIR": "rccl_INCLUDE_DIR",
    "NCCL_VERSION": "rccl_VERSION",
}
_RCCL_IF_FOUND = "$<TARGET_NAME_IF_EXISTS:roc::rccl>"
_FOR_NVIDIA = ("cudnn", "cutlass", "nvidiacutlass", "nvshmem", "tensorrt", "optix", "cutensor", "cuvs")


def _finding(package: Package, find: Command) -> Line:
    keywords = [value for value in find.values if value in ("QUIET", "REQUIRED")]
    if package.package:
        return (find.name, package.package, *keywords)
    return ("find_library", package.target[2:-1], package.library, "HINTS", "${hip_LIB_INSTALL_DIR}")


def _keep_keywords(find: Command, package: str) -> None:
    """Versions, components and search paths were CUDA's."""
    find.args[0].value = package
    find.drop(arg for arg in find.args[1:] if arg.text not in ("QUIET", "REQUIRED", "GLOBAL"))


@forward(Phase.RENAME)
def find_rocms(script: Script, project: Project) -> None:
    by_folder = project.facts.libraries_by_folder
    folder = script.folder if script.is_directory_file else ""
    used = by_folder.get(folder, set()) | by_folder.get(None, set())
    used = set(map(project.in_use, used))
    used -= {"amdhip64", "rccl"} if project.facts.finds_rccl_package else {"amdhip64"}
    for find in sites.toolkit_finds(script):
        _keep_keywords(find, "hip")
        script.insert_after(
            find, [_finding(p, find) for p in tables.packages().values() if p.library in used]
        )
    if project.facts.finds_rccl_package:
        _find_rccl(script, project)
    for find in script.named(*sites.FINDS):
        name = find.first.lower()
        if name in _FOR_NVIDIA and name not in project.facts.finders:
            script.report(find, "cmake-package-unsupported", f"the package `{find.first}` is for NVIDIA GPUs")


def _find_rccl(script: Script, project: Project) -> None:
    renames = {old: new for old, new in _NCCL_VARIABLES.items() if old not in project.facts.assigned}
    for command in script:
        tokens.rename_variables(command, renames.get)
        tokens.replace_references(
            command, dict.fromkeys(("NCCL_LIBRARY", "NCCL_LIBRARIES"), _RCCL_IF_FOUND).get
        )
    for find in sites.finds(script, *sites.NCCL):
        _keep_keywords(find, "rccl")


@reverse(Phase.UNDO)
def remove_companions(script: Script, project: Project) -> None:
    """Remove the searches that follow that for `hip`: CUDAToolkit brings all libraries."""
    needs_nccl = project.facts.reads_rccl
    for find in sites.toolkit_finds(script):
        lines = {_finding(p, find) for p in tables.packages().values() if p.package != "hip"}
        following = script.neighbour(find, 1)
        while following and following.line in lines and not following.lead.strip(" \t"):
            if following.first == "rccl" and needs_nccl:
                break
            script.remove(following)
            following = script.neighbour(following, 1)


@reverse(Phase.RENAME)
def find_cudas(script: Script, project: Project) -> None:
    for find in sites.finds(script, *(package.package for package in tables.packages().values())):
        if find.args:
            _keep_keywords(find, "NCCL" if find.first == "rccl" else "CUDAToolkit")


@reverse(Phase.UNDO)
def restore_nccl_variables(script: Script, project: Project) -> None:
    renames = {new: old for old, new in _NCCL_VARIABLES.items()}
    for command in script:
        tokens.rename_variables(command, renames.get)
        for arg in command.args:
            arg.text = arg.text.replace(_RCCL_IF_FOUND, "${NCCL_LIBRARIES}")
