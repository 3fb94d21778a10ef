"""The HIP language needs CMake 3.21. A build with the GPU off keeps the minimum that it had.

Before:
    cmake_minimum_required(VERSION 3.10)
    project(p CUDA)
After: cmake_minimum_required(VERSION 3.21) cmake_policy(VERSION 3.10)
"""

from hipify.cmake import Command, Line, Phase, Project, Script, forward, reverse, sites
from hipify.cmake.versions import NEEDED, declaration_in, declared, policies

_NEEDED = "3.21"
_GUARD: list[Line] = [
    ("if", "CMAKE_VERSION", "VERSION_LESS", _NEEDED),
    ("message", "FATAL_ERROR", f'"Building for AMD GPUs needs CMake {_NEEDED} or newer"'),
    ("endif",),
]


@forward(Phase.ADD)
def require(script: Script, project: Project) -> None:
    if declared(script) >= NEEDED or (not script.named("project") and project.facts.has_recent_minimum):
        return
    named = [command for command in sites.enablings(script) if sites.names_language(command, "CUDA")]
    declaration = declaration_in(script)
    if declaration and not declaration.block and any(not command.block for command in named):
        _raise(script, declaration)
        return
    for command in sites.choosings(script):
        script.insert_before(command, _GUARD)
        script.report(command, "cmake-minimum-version", f"with the GPU on, the build needs CMake {_NEEDED}")


def _raise(script: Script, declaration: Command) -> None:
    version = declaration.args[1]
    script.report(version, "cmake-minimum-version", f"the minimum rises from {version.value} to {_NEEDED}")
    if policies(script) >= NEEDED:
        version.value = f"{_NEEDED}...{version.value.split('...')[-1]}"
    else:
        # A higher minimum would also change the behaviour of everything else in the project.
        script.insert_after(declaration, [("cmake_policy", "VERSION", version.text)])
        version.value = _NEEDED


@reverse(Phase.UNDO)
def restore(script: Script, project: Project) -> None:
    for command in sites.choosings(script):
        script.remove(*script.preceding(command, _GUARD))
    declaration = declaration_in(script)
    policy = script.neighbour(declaration, 1) if declaration and sites.enablings(script) else None
    is_raised = policy and policy.line[:-1] == ("cmake_policy", "VERSION")
    if declaration and policy and is_raised and declaration.args[1].value == _NEEDED:
        declaration.args[1].text = policy.args[1].text
        script.remove(policy)
