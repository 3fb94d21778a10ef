"""An installed package has to find the ROCm packages whose targets it exports.

Before: find_package(CUDA REQUIRED)
Before (PConfig.cmake.in): include(PTargets.cmake)
After: find_dependency(hip)
"""

from hipify.cmake import Command, Line, Phase, Project, Script, forward, reverse, sites

# ROCm's packages overwrite the variable behind a template's @PACKAGE_...@ paths.
_SAVE: list[Line] = [("set", "_prefix_before_rocm", '"${PACKAGE_PREFIX_DIR}"')]
_RESTORE: list[Line] = [("set", "PACKAGE_PREFIX_DIR", '"${_prefix_before_rocm}"')]


@forward(Phase.COMPLETE)
def add_dependency(script: Script, project: Project) -> None:
    """Paths and bare names needed no package, but the targets that replace them do."""
    facts = project.facts
    bare = (link for link in facts.links if link.is_bare)
    if not facts.finds_legacy and not any(facts.is_linked(link.library, link.variable) for link in bare):
        return
    for command in script.named("install"):
        if command.first == "EXPORT" and any(_is_config(value) for value in command.values[2:]):
            message = "this file exports ROCm's targets, so its users must find their packages first"
            script.report(command, "cmake-exported-target", message)
    if not _is_config(script.path.removesuffix(".in")) or sites.toolkit_finds(script):
        return
    exports = (
        c for c in script.named("include") if "targets" in c.first.lower() or "export" in c.first.lower()
    )
    if first := next(exports, None):
        lines: list[Line] = [("include", "CMakeFindDependencyMacro"), ("find_dependency", "CUDAToolkit")]
        script.insert_before(first, lines if facts.always_on else [("find_package", "CUDAToolkit", "QUIET")])


def _is_config(path: str) -> bool:
    return path.lower().endswith("config.cmake")


def _finds(script: Script) -> list[Command]:
    uses_prefix = any("@PACKAGE_" in c.text or "PACKAGE_PREFIX_DIR" in c.text for c in script)
    return sites.toolkit_finds(script) if script.is_installed and uses_prefix else []


@forward(Phase.ADD)
def save_prefix(script: Script, project: Project) -> None:
    for find in _finds(script):
        script.insert_before(find, _SAVE)
        script.insert_after(find, _RESTORE)


@reverse(Phase.UNDO)
def remove_saved_prefix(script: Script, project: Project) -> None:
    script.remove(*(command for command in script.named("set") if command.line in (*_SAVE, *_RESTORE)))
