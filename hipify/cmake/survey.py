"""Find the facts of one CMake file."""

import posixpath
import re
from collections.abc import Callable, Iterable, Iterator

from hipify.cmake import contexts, sites, sources, tables, tokens, versions
from hipify.cmake.facts import FLAG_LIST, FLAG_STRING, LINK_LINE, OPTIONS, ROOT, SEARCH, CMakeFacts, Link
from hipify.cmake.flag_places import kind_of_variable
from hipify.cmake.script import Script
from hipify.cmake.syntax import SCOPES, Argument, Command, is_false
from hipify.cmake.variables import assignment, conversion, properties, separable_settings
from hipify.cmake.words import words
from hipify.facts import BuildSources
from hipify.flags import hip_library

_TARGETS = (*sources.NATIVE_TARGETS, *sources.LEGACY_TARGETS)
# These name a `.cu` file without making it a source of some target out of our sight.
_HARMLESS_MENTIONS = (
    *("set_source_files_properties", "set_property", "install", "message", "configure_file", "source_group"),
    *("try_compile", "try_run", *contexts.PROCESS_COMMANDS, *sources.FINDHIP_TARGETS, *_TARGETS),
)
# Flags that the link step has to know of, and whose target the text may not tell.
_LINK_FLAGS = (
    r"-(?:rdc|relocatable-device-code|fgpu-rdc|dc|device-c|fopenmp|flto|fsanitize|coverage|fprofile-arcs)\b"
    r"|OpenMP_C(?:XX)?_FLAGS"
)


def facts_of(script: Script) -> CMakeFacts:
    enablings, finds, legacy = (
        sites.enablings(script),
        sites.toolkit_finds(script),
        sites.legacy_finds(script),
    )
    certain = [c for c in enablings if not c.block and sites.names_language(c, script.language)]
    found = [command for command in finds if not command.block and sites.is_required(command)]
    legacy_targets = script.named(*sources.LEGACY_COMPILERS)
    takes_legacy_for_granted = not (enablings or legacy) and any(
        not command.block for command in legacy_targets
    )
    is_root, name = script.path == ROOT, posixpath.basename(script.path).lower()
    written = {command: _written(command) for command in script}
    read = {command: _read(command, written[command][0]) for command in script}
    tested = script.named("if", "elseif", "list", "foreach")
    includes = [
        command.name in contexts.INCLUDE_COMMANDS and "$<" not in arg.text
        for command in script
        for arg in command.args
        if contexts.is_toolkit_include(arg.text)
    ]

    def this(evidence: object, value: str = script.path) -> frozenset[str]:
        return frozenset([value] if evidence else [])

    def holding(is_wanted: Callable[[str], bool]) -> frozenset[str]:
        return frozenset(name for name, values in written.values() if name and any(map(is_wanted, values)))

    return CMakeFacts(
        is_root=is_root,
        always_on=is_root and bool(certain or found or takes_legacy_for_granted),
        enabling=this(enablings and not script.is_installed),
        finds_toolkit=bool(finds or sites.finds(script, *sites.HEADER_PACKAGES)),
        requiring_folders=this(found and script.is_directory_file, script.folder),
        finds_legacy=bool(legacy or legacy_targets),
        finding_legacy_in_scope=this(not all(map(sites.in_function, legacy))),
        with_legacy_targets=this(legacy_targets),
        uses_findhip=bool(script.named(*sources.FINDHIP_TARGETS)),
        finds_nccl=bool(sites.finds(script, *sites.NCCL)),
        reads_rccl=any(re.search(r"\brccl_|EXISTS:roc::rccl", command.text) for command in script),
        has_recent_minimum=is_root and versions.declared(script) >= versions.NEEDED,
        includes_support=any("/hip_targets.cmake" in command.first for command in script.named("include")),
        exports=bool(script.named("export")) or any(c.first == "EXPORT" for c in script.named("install")),
        configures_files=bool(script.named("configure_file")),
        project_folders=this(script.named("project"), script.folder),
        downloads=frozenset(name.lower() for name in sites.downloads(script).values()),
        finders=this(name.startswith("find"), name.removeprefix("find").removesuffix(".cmake")),
        commands=frozenset(command.first.lower() for command in script.named("function", "macro")),
        library_targets=frozenset(
            c.first
            for c in script.named("add_library", "cuda_add_library", "project")
            if hip_library(c.first)
        ),
        assigned=frozenset(
            name
            for name, _ in written.values()
            if any(part in name for part in ("CUDA", "NCCL", "CMAKE_CXX_FLAGS"))
        ),
        read=frozenset(name for names in read.values() for name in names),
        read_by_name=frozenset(name for c in tested for name in read[c] if name in c.values),
        library_kinds=holding(lambda value: value in ("STATIC", "SHARED")),
        compilers=holding(lambda value: contexts.is_compiler(value, script.reverse)),
        missing_libraries=frozenset(_missing_libraries(script)),
        flows=frozenset(_flows(script)),
        links=frozenset(_links(script)),
        has_plain_link=any(SCOPES.isdisjoint(c.values[1:2]) for c in script.named("target_link_libraries")),
        is_separable=any(separable_settings(script, command) for command in script),
        hides_link_options=_hides_link_options(script),
        includes_toolkit=any(includes),
        includes_toolkit_indirectly=not all(includes),
        always_lists_cu=any(not command.block and _lists_cu(command) for command in script.named(*_TARGETS)),
        is_computed=_is_computed(script),
    )


def _read(command: Command, written: str) -> list[str]:
    names = [name for name in tokens.identifiers(command) if "CUDA" in name]
    if written in names:
        names.remove(written)
    return names


def _written(command: Command) -> tuple[str, list[str]]:
    if found := assignment(command):
        return found.variable, [arg.value for arg in found.values]
    if command.name == "find_program":
        return command.first, [arg.value for arg in contexts.searched_names(command)]
    if command.name in ("option", "get_filename_component", "find_path") or "find_library" in command.name:
        return command.first, []
    derived = conversion(command)
    return derived[0] if derived else "", []


def _flows(script: Script) -> Iterator[tuple[str, str]]:
    for command in script:
        if not any("${" in arg.text for arg in command.args) and command.name not in ("foreach", "list"):
            continue
        for args, end in _destinations(script, command):
            for word in words(args, script.language):
                source = tokens.variable_of(word.text)
                if source and not source.startswith(("CMAKE_C_FLAGS", "CMAKE_CXX_FLAGS")):
                    if word.for_gpu:
                        ends = (FLAG_STRING,) if word.shell else (FLAG_LIST, OPTIONS)
                        yield from ((source, each) for each in ends)
                    elif end:
                        yield source, end


def _destinations(script: Script, command: Command) -> Iterator[tuple[list[Argument], str]]:
    if found := assignment(command):
        yield found.values, found.variable
        yield found.values, kind_of_variable(found.variable, script.language)
    elif derived := conversion(command):
        kind = kind_of_variable(derived[0], script.language)
        yield [Argument(f'"{text}"') for text in derived[1]], FLAG_LIST if kind else derived[0]
    elif command.name in sources.LEGACY_TARGETS and "OPTIONS" in command.values:
        yield command.args[command.values.index("OPTIONS") :], FLAG_LIST
    elif command.name in ("find_library", "find_path", "find_file"):
        yield contexts.searched_names(command), SEARCH
    else:
        yield command.args, ""
        yield contexts.library_arguments(command)[0], LINK_LINE
        variables = [name for name in tokens.references(command.text) if "NVCC" in name.upper()]
        for call in contexts.compiler_calls(command, script.reverse, variables):
            yield call[1:], FLAG_LIST


def _links(script: Script) -> Iterator[Link]:
    """The toolkit's libraries that the file links, by a target, a variable of FindCUDA or a bare name."""
    legacy = tables.names_of_kind("legacy")
    for command in script:
        targets = [name for name in tokens.names(command.text) if name.startswith("CUDA::")]
        targets += (legacy.get(name, "") for name in tokens.identifiers(command))
        if command.name in ("cuda_add_cublas_to_target", "cuda_add_cufft_to_target"):
            targets.append(f"CUDA::{command.name.split('_')[2]}")
        for library in filter(None, map(tables.library_of_target, targets)):
            yield Link(library, script.path)
        _, bare, variable = contexts.bare_libraries(command)
        if variable.isidentifier() or not variable:
            yield from (Link(contexts.bare_library(w.text), script.path, True, variable) for w in bare)


def _missing_libraries(script: Script) -> Iterator[str]:
    """The variables of the searches that cannot succeed with ROCm."""
    for command in script.named("find_library"):
        rows = [
            hip_library(arg.value.removeprefix("lib").split(".")[0])
            for arg in contexts.searched_names(command)
        ]
        if rows and all(row and not row.hip and not row.unneeded for row in rows):
            yield command.first


def _hides_link_options(script: Script) -> bool:
    """They do not follow $<TARGET_OBJECTS>, nor a static library's private links before CMake 3.17."""
    objects = any("OBJECT" in command.values for command in script.named("add_library"))
    linkers = any(found.name.value == "LINKER_LANGUAGE" for c in script for found in properties(c))
    return objects or linkers or versions.policies(script) < (3, 17)


def _lists_cu(command: Command) -> bool:
    return any(sources.is_cuda_file(arg.value) for arg in sources.source_arguments(command))


def _is_computed(script: Script) -> bool:
    own_targets = {c.first for c in script.named("add_executable", "add_library", *sources.LEGACY_TARGETS)}
    for command in script.named(*_TARGETS):
        handed_on = command.first not in own_targets or {"PUBLIC", "INTERFACE"} & set(command.values)
        if not all(map(sources.is_one_file, sources.source_arguments(command))) or (
            handed_on and _lists_cu(command)
        ):
            return True
    languages = (value for _, _, value in sources.source_settings(script, "LANGUAGE"))
    return any(value != "CUDA" for value in languages) or any(_hides_something(script, c) for c in script)


def _hides_something(script: Script, command: Command) -> bool:
    text = command.text
    if command.name not in _HARMLESS_MENTIONS and re.search(r"\.(?:cu|CU)\b", text):
        return True
    if "CUDA_SEPARABLE_COMPILATION" in text and not separable_settings(script, command):
        return command.name not in ("mark_as_advanced", "message")
    if any(found.name.value.endswith("SOURCES") for found in properties(command)):
        return True
    return command.name not in contexts.PROCESS_COMMANDS and re.search(_LINK_FLAGS, text) is not None


def sources_of(script: Script) -> BuildSources:
    listing = sources.Listing(script)

    def paths(args: Iterable[Argument]) -> frozenset[str]:
        return frozenset(listing.patterns(args))

    listed = paths(
        arg for c in script.named(*_TARGETS, "cuda_compile") for arg in sources.source_arguments(c)
    )
    # A glob for every extension tells only of `.cu` files, since it takes headers too.
    globs = (
        path.rstrip(".*cu") + "*.cu" for path in listed if f"/{path}".endswith(("/*", "*.*", "*.c*", "*.cu*"))
    )
    marked = paths(arg for _, files, _ in sources.source_settings(script, "LANGUAGE") for arg in files)
    headers = sources.source_settings(script, "HEADER_FILE_ONLY")
    includes = script.named(*contexts.INCLUDE_COMMANDS, "cuda_include_directories")
    folders = (arg for c in includes for arg in c.args[c.name.startswith("target") :])
    keywords = (*SCOPES, "SYSTEM", "BEFORE", "AFTER")
    return BuildSources(
        marked.union(filter(sources.has_source_extension, listed), globs),
        paths(arg for _, files, value in headers if not is_false(value) for arg in files),
        paths(arg for arg in folders if arg.text not in keywords and "INSTALL_INTERFACE" not in arg.text),
    )
