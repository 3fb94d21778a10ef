"""Some of CUDA's targets link others with them, where ROCm's do not.

Before (a.cu): #include <cusparse.h>
Before: link_libraries(CUDA::cusolver)
After: roc::hipsolver roc::hipsparse
"""

from hipify.cmake import Phase, Project, Script, contexts, forward, tables


@forward(Phase.COMPLETE)
def link_implied(script: Script, project: Project) -> None:
    for command in script:
        libraries = {
            arg: tables.library_of_target(arg.value) for arg in contexts.library_arguments(command)[0]
        }
        present = set(map(tables.package_of_library, libraries.values()))
        additions = {}
        for arg, library in libraries.items():
            missing = [package for package in project.facts.implied_by(library) if package not in present]
            additions[arg] = [package.cuda for package in missing]
            present.update(missing)
        command.insert_after(additions)
