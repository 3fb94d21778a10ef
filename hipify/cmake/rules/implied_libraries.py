"""Some of CUDA's targets link others with them, where ROCm's do not."""

from __future__ import annotations

from hipify.cmake import contexts, tables
from hipify.cmake.project import Project
from hipify.cmake.script import Script


def forward(script: Script, project: Project) -> None:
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
