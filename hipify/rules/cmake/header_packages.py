"""The packages of Thrust, CUB and CCCL. ROCm has its own beside HIP's headers, so finding HIP finds them.

Before: find_package(Thrust REQUIRED)
After: find_package(hip REQUIRED)
"""

from hipify.cmake import Line, Phase, Project, Script, forward, sites, tokens


@forward(Phase.MODERNISE)
def find_toolkit(script: Script, project: Project) -> None:
    found = sites.Earlier(script, sites.toolkit_finds(script))
    packages = [name for name in sites.HEADER_PACKAGES if name.lower() not in project.facts.finders]
    results = {f"{name}_FOUND": "CUDAToolkit_FOUND" for name in packages}
    for command in script.named("if", "elseif"):
        tokens.rename_variables(command, results.get)
    for find in sites.finds(script, *packages):
        if found.before(find):
            script.remove(find)
        else:
            find.args[0].value = "CUDAToolkit"
            found.add(find)
    for command in script.named("thrust_create_target"):
        if command.args and command.name not in project.facts.commands:
            name = command.args[0].text
            link: Line = ("target_link_libraries", name, "INTERFACE", "CUDA::cudart")
            script.replace(command, [("add_library", name, "INTERFACE", "IMPORTED"), link])
