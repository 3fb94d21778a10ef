"""The tags of one CMake file. Translating it and reversing that must not change what they imply."""

import posixpath
import re
from collections.abc import Iterable, Iterator

from hipify.cmake import contexts, sites, sources, tables, tokens, versions
from hipify.cmake.flag_places import kind_of_variable
from hipify.cmake.project import FLAG_LIST, FLAG_STRING, LINK_LINE, OPTIONS, ROOT, SEARCH
from hipify.cmake.script import Script
from hipify.cmake.syntax import Argument, Command, is_false
from hipify.cmake.variables import assignment, conversion, properties, separable_settings
from hipify.cmake.words import words
from hipify.flags import hip_library

# These name a `.cu` file without making it a source of some target out of our sight.
_HARMLESS_MENTIONS = (
    *("set_source_files_properties", "set_property", "install", "message", "configure_file", "source_group"),
    *("try_compile", "try_run", *contexts.PROCESS_COMMANDS, *sources.FINDHIP_TARGETS),
    *(*sources.NATIVE_TARGETS, *sources.LEGACY_TARGETS),
)
# Flags that the link step has to know of, and whose target the text may not tell.
_LINK_FLAGS = (
    r"-(?:rdc|relocatable-device-code|fgpu-rdc|dc|device-c|fopenmp|flto|fsanitize|coverage|fprofile-arcs)\b"
    r"|OpenMP_C(?:XX)?_FLAGS"
)


def collect(script: Script) -> Iterator[str]:
    for group in (_sites, _definitions, _flows, _libraries, _targets, _unknowns, _files):
        yield from group(script)


def _sites(script: Script) -> Iterator[str]:
    """Where the language is enabled and the toolkit found, and whether an option can turn that off."""
    enablings, finds = sites.enablings(script), sites.toolkit_finds(script)
    certain = [c for c in enablings if not c.block and sites.names_language(c, script.language)]
    found = [command for command in finds if not command.block and sites.is_required(command)]
    legacy = sites.legacy_finds(script)
    present = {
        "root": script.path == ROOT,
        "always-on": script.path == ROOT and (certain or found),
        f"enables:{script.path}": enablings and not script.is_installed,
        "finds": finds or sites.finds(script, *sites.HEADER_PACKAGES),
        f"found-in:{script.folder}": found and script.is_directory_file,
        f"legacy-find:{script.path}": legacy,
        f"legacy-enables:{script.path}": [find for find in legacy if not sites.in_function(find)],
        f"legacy-targets:{script.path}": script.named(*sources.LEGACY_COMPILERS),
        "findhip": script.named(*sources.FINDHIP_TARGETS),
        "finds-nccl": sites.finds(script, "NCCL", "nccl", "Nccl"),
        "reads-rccl": any(re.search(r"\brccl_|EXISTS:roc::rccl", arg.text) for c in script for arg in c.args),
        "exports": script.named("export") or any(c.first == "EXPORT" for c in script.named("install")),
        "configures": script.named("configure_file"),
        "support-included": any("/hip_targets.cmake" in c.first for c in script.named("include")),
        "recent-cmake": script.path == ROOT and versions.declared(script) >= versions.NEEDED,
    }
    yield from (tag for tag, evidence in present.items() if evidence)
    if finder := re.fullmatch(r"find(\w+)\.cmake", posixpath.basename(script.path).lower()):
        yield f"finder:{finder[1]}"


def _definitions(script: Script) -> Iterator[str]:
    """The project's own commands and targets, and what it does with variables that have CUDA's names."""
    yield from (f"command:{command.first.lower()}" for command in script.named("function", "macro"))
    for command in script.named("add_library", "cuda_add_library", "project"):
        if contexts.bare_library(command.first):
            yield f"target:{command.first}"
    for command in script:
        variable, values = _written(command)
        if re.search("CUDA|NCCL|CMAKE_CXX_FLAGS", variable):
            yield f"assigns:{variable}"
        if any(value in ("STATIC", "SHARED") for value in values):
            yield f"library-kind:{variable}"
        if variable and any(_is_compiler(value, script.reverse) for value in values):
            yield f"compiler:{variable}"
        named = [name for name in tokens.identifiers(command) if "CUDA" in name]
        if variable in named:
            named.remove(variable)
        yield from (f"reads:{name}" for name in named)
        if command.name in ("if", "elseif", "list", "foreach"):
            yield from (f"reads-bare:{name}" for name in set(named).intersection(command.values))


def _written(command: Command) -> tuple[str, list[str]]:
    if found := assignment(command):
        return found.variable, [arg.value for arg in found.values]
    if command.name == "find_program":
        return command.first, [arg.value for arg in contexts.searched_names(command)]
    if (
        command.name in ("option", "get_filename_component")
        or "find_library" in command.name
        or command.name == "find_path"
    ):
        return command.first, []
    derived = conversion(command)
    return derived[0] if derived else "", []


def _is_compiler(value: str, reverse: bool) -> bool:
    if reverse:
        return value in ("hipcc", "${CMAKE_HIP_COMPILER}", "${hip_HIPCC_EXECUTABLE}")
    return (
        contexts.is_nvcc(value)
        or re.fullmatch(r"\$\{(CMAKE_CUDA_COMPILER|CUDA\w*_NVCC_EXECUTABLE)\}", value) is not None
    )


def _flows(script: Script) -> Iterator[str]:
    """`flow:A:B` says that the variable A is a whole word of B, another variable or a use."""
    for command in script:
        if not any("${" in arg.text for arg in command.args) and command.name not in ("foreach", "list"):
            continue
        for args, end in _destinations(script, command):
            for word in words(args, script.language):
                source = re.fullmatch(r"\$\{(\w+)\}", word.text)
                if source and not re.match(r"CMAKE_(?:C|CXX)_FLAGS", source[1]):
                    if word.for_gpu:
                        ends = (FLAG_STRING,) if word.shell else (FLAG_LIST, OPTIONS)
                        yield from (f"flow:{source[1]}:{each}" for each in ends)
                    elif end:
                        yield f"flow:{source[1]}:{end}"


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
        for call in contexts.compiler_calls(command, script.reverse, lambda name: "NVCC" in name.upper()):
            yield call[1:], FLAG_LIST


def _libraries(script: Script) -> Iterator[str]:
    """The toolkit's libraries that the file links, by a target, a variable of FindCUDA or a bare name."""
    legacy = tables.names_of_kind("legacy")
    yield from (f"missing-library:{variable}" for variable in _missing_libraries(script))
    for command in script:
        text = command.text
        targets = re.findall(r"\bCUDA::\w+", text) + [
            legacy.get(name, "") for name in tokens.identifiers(command)
        ]
        if helper := re.fullmatch(r"cuda_add_(\w+)_to_target", command.name):
            targets.append(f"CUDA::{helper[1]}")
        for library in filter(None, map(tables.library_of_target, targets)):
            yield f"library:{library}:{script.path}"
        _, bare, variable = contexts.bare_libraries(command)
        if variable.isidentifier() or not variable:
            yield from (f"bare:{contexts.bare_library(w.text)}:{variable}:{script.path}" for w in bare)


def _missing_libraries(script: Script) -> Iterator[str]:
    """The variables of the searches that cannot succeed with ROCm."""
    for command in script.named("find_library"):
        rows = [
            hip_library(arg.value.removeprefix("lib").split(".")[0])
            for arg in contexts.searched_names(command)
        ]
        if rows and all(row and not row.hip and not row.unneeded for row in rows):
            yield command.first


def _targets(script: Script) -> Iterator[str]:
    if any(separable_settings(command) for command in script):
        yield "separable"
    # Link options do not follow $<TARGET_OBJECTS>, nor a static library's private links before CMake 3.17.
    objects = any("OBJECT" in command.values for command in script.named("add_library"))
    linkers = any(found.name.value == "LINKER_LANGUAGE" for c in script for found in properties(c))
    if objects or linkers or versions.policies(script) < (3, 17):
        yield "hides-link-options"
    for command in script.named("target_link_libraries"):
        if command.values[1:2] not in (["PRIVATE"], ["PUBLIC"], ["INTERFACE"]):
            yield "plain-link"
    for command in script:
        for arg in command.args:
            if contexts.is_toolkit_include(arg.text):
                direct = command.name in contexts.INCLUDE_COMMANDS and "$<" not in arg.text
                yield "toolkit-include" if direct else "stray-include"


def _unknowns(script: Script) -> Iterator[str]:
    """`computed`: the text does not tell which files are GPU sources, or how they are to be linked."""
    own_targets = {c.first for c in script.named("add_executable", "add_library", *sources.LEGACY_TARGETS)}
    for command in script.named(*sources.NATIVE_TARGETS, *sources.LEGACY_TARGETS):
        args = sources.source_arguments(command)
        has_cuda = any(sources.is_cuda_file(arg.value) for arg in args)
        handed_on = command.first not in own_targets or {"PUBLIC", "INTERFACE"} & set(command.values)
        if not all(map(sources.is_one_file, args)) or (has_cuda and handed_on):
            yield "computed"
        if has_cuda and not command.block:
            yield "unconditional-cu"
    if any(value != "CUDA" for _, _, value in sources.source_settings(script, "LANGUAGE")):
        yield "computed"
    if any(_hides_something(command) for command in script):
        yield "computed"


def _hides_something(command: Command) -> bool:
    text = command.text
    if command.name not in _HARMLESS_MENTIONS and re.search(r"\.(?:cu|CU)\b", text):
        return True
    if "CUDA_SEPARABLE_COMPILATION" in text and not separable_settings(command):
        return command.name not in ("mark_as_advanced", "message")
    if any(found.name.value.endswith("SOURCES") for found in properties(command)):
        return True
    return command.name not in contexts.PROCESS_COMMANDS and re.search(_LINK_FLAGS, text) is not None


def _files(script: Script) -> Iterator[str]:
    """What header detection asks: the files that are compiled, those that are not, and include folders."""

    listing = sources.Listing(script)

    def tagged(kind: str, args: Iterable[Argument]) -> list[str]:
        return [f"{kind}:{path}" for path in listing.patterns(args)]

    commands = script.named(*sources.NATIVE_TARGETS, *sources.LEGACY_TARGETS, "cuda_compile")
    listed = tagged("compiled", (arg for command in commands for arg in sources.source_arguments(command)))
    yield from filter(sources.has_source_extension, listed)
    yield from (
        f"{tag.rstrip('.*cu')}*.cu" for tag in listed if tag.endswith(("/*", ":*", "*.*", "*.c*", "*.cu*"))
    )
    languages = sources.source_settings(script, "LANGUAGE")
    yield from tagged("compiled", (arg for _, files, _ in languages for arg in files))
    marks = sources.source_settings(script, "HEADER_FILE_ONLY")
    yield from tagged(
        "header-only", (arg for _, files, value in marks if not is_false(value) for arg in files)
    )
    includes = script.named(*contexts.INCLUDE_COMMANDS, "cuda_include_directories")
    folders = (arg for c in includes for arg in c.args[c.name.startswith("target") :])
    keywords = ("PRIVATE", "PUBLIC", "INTERFACE", "SYSTEM", "BEFORE", "AFTER")
    plain = (arg for arg in folders if arg.text not in keywords and "INSTALL_INTERFACE" not in arg.text)
    yield from tagged("include-dir", plain)
