"""The order of the rules. Each sees what those before it wrote."""

from __future__ import annotations

from collections.abc import Callable, Iterable

from hipify.cmake.project import Project
from hipify.cmake.rules import (
    architectures,
    collected_sources,
    compiler_calls,
    empty_blocks,
    finders,
    findhip_headers,
    flags,
    header_packages,
    host_runtime,
    implied_libraries,
    installed_headers,
    language_setup,
    leftovers,
    legacy_package,
    legacy_targets,
    libraries,
    minimum_version,
    names,
    package_config,
    packages,
    renamed_files,
    separable,
    source_marks,
    standards,
    stated_values,
    support_files,
    thrust_hosts,
    toolkit_lookup,
    unneeded,
)
from hipify.cmake.script import Script

Rule = Callable[[Script, Project], None]

FORWARD: tuple[Rule, ...] = (
    renamed_files.forward,
    collected_sources.forward,
    # First the build is restated as modern CUDA. The reverse stops there, so these need no undoing.
    legacy_package.forward,
    legacy_package.enable_where_missing,
    header_packages.forward,
    implied_libraries.forward,
    legacy_targets.forward,
    toolkit_lookup.name_folders,
    host_runtime.link,
    package_config.add_dependency,
    standards.forward,
    unneeded.forward,
    # Then what commands say is translated.
    finders.forward,
    libraries.forward,
    flags.forward,
    architectures.forward,
    empty_blocks.forward,
    toolkit_lookup.forward,
    compiler_calls.forward,
    separable.forward,
    # Then commands are added. A later rule's stand closer to the command that they belong to.
    source_marks.forward,
    thrust_hosts.forward,
    findhip_headers.forward,
    host_runtime.forward,
    package_config.forward,
    installed_headers.forward,
    support_files.forward,
    language_setup.forward,
    minimum_version.forward,
    stated_values.forward,
    packages.forward,
    names.forward,
    leftovers.forward,
)

REVERSE: tuple[Rule, ...] = (
    packages.remove_companions,
    stated_values.reverse,
    minimum_version.reverse,
    language_setup.reverse,
    support_files.reverse,
    installed_headers.reverse,
    package_config.reverse,
    host_runtime.reverse,
    thrust_hosts.reverse,
    source_marks.reverse,
    packages.reverse,
    separable.reverse,
    compiler_calls.remove_additions,
    architectures.reverse,
    flags.reverse,
    compiler_calls.reverse,
    empty_blocks.reverse,
    finders.reverse,
    libraries.reverse,
    names.reverse,
    collected_sources.reverse,
    renamed_files.reverse,
    leftovers.reverse,
)

# What is left of CUDA's architecture list after these is read for some other purpose than choosing GPUs.
WITHOUT_ARCHITECTURES: tuple[Rule, ...] = (
    unneeded.forward,
    flags.forward,
    architectures.forward,
    empty_blocks.forward,
)


def run(rules: Iterable[Rule], script: Script, project: Project) -> None:
    for rule in rules:
        rule(script, project)
        script.settle()
