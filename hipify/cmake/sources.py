"""The source lists of targets, as far as the text tells."""

import posixpath
import re
from collections.abc import Iterable, Iterator
from fnmatch import fnmatchcase

from hipify.cmake.project import Project
from hipify.cmake.script import Script
from hipify.cmake.syntax import SCOPES, Argument, Command, quote
from hipify.cmake.variables import assignment, properties, property_owners
from hipify.cmake.words import words

NATIVE_TARGETS = ("add_executable", "add_library", "target_sources")
LEGACY_TARGETS = ("cuda_add_executable", "cuda_add_library")
LEGACY_COMPILERS = (*LEGACY_TARGETS, "cuda_compile", "cuda_wrap_srcs")
FINDHIP_TARGETS = ("hip_add_executable", "hip_add_library")
KINDS = frozenset({"STATIC", "SHARED", "MODULE", "OBJECT", "WIN32", "MACOSX_BUNDLE", "EXCLUDE_FROM_ALL"})
_OPTIONS = ("OPTIONS", "HIPCC_OPTIONS", "CLANG_OPTIONS", "NVCC_OPTIONS")
SET = "set_source_files_properties"
AS_HIP, AS_HEADER = ("PROPERTIES", "LANGUAGE", "HIP"), ("PROPERTIES", "HEADER_FILE_ONLY", "ON")
_COMPILED = (".c", ".cc", ".cpp", ".cxx", ".c++", ".cu", ".hip")
_HEADER = (
    ".h",
    ".hh",
    ".hpp",
    ".hxx",
    ".h++",
    ".cuh",
    ".inl",
    ".inc",
    ".ipp",
    ".tpp",
    ".tcc",
    ".txx",
    ".icc",
)


def source_arguments(command: Command) -> list[Argument]:
    found = []
    for arg in command.args[1:]:
        if arg.text in ("IMPORTED", "ALIAS", "FILE_SET", *_OPTIONS):
            break
        if arg.text not in KINDS and arg.text not in SCOPES:
            found.append(arg)
    return found


def is_one_file(arg: Argument) -> bool:
    """It may hold variables, but the kind of file is there to read."""
    if arg.value.startswith("$<TARGET_OBJECTS:") and arg.value.find(">") == len(arg.value) - 1:
        return True
    if ";" in arg.value or "$<" in arg.value or arg.bracketed:
        return False
    return "$" not in arg.value or posixpath.splitext(arg.value)[1][1:].isalnum()


def is_cuda_file(name: str) -> bool:
    return name.endswith((".cu", ".CU"))


def is_gpu_file(name: str) -> bool:
    return is_cuda_file(name) or name.endswith(".hip")


def has_source_extension(name: str) -> bool:
    return name.lower().endswith(_COMPILED)


def has_header_extension(name: str) -> bool:
    return name.lower().endswith(_HEADER)


def is_header(script: Script, project: Project, name: str) -> bool:
    """A listed file with a source's extension was compiled by the CUDA build, even if it is included too."""
    role = project.context.roles.get(resolve(script, name) or "")
    return not has_source_extension(name) and (role == "header" or has_header_extension(name))


def resolve(script: Script, value: str) -> str | None:
    """The path from the root of the tree, or None if it depends on more than the file's place."""
    base = script.folder
    if prefix := re.match(
        r"\$\{(CMAKE_CURRENT_SOURCE|CMAKE_CURRENT_LIST|CMAKE_SOURCE|PROJECT_SOURCE)_DIR\}/?", value
    ):
        at_root = prefix[1] == "CMAKE_SOURCE" or (
            prefix[1] == "PROJECT_SOURCE" and not script.named("project")
        )
        base, value = "" if at_root else base, value[prefix.end() :]
    if "$" in value or value.startswith("/"):
        return None
    path = posixpath.normpath(posixpath.join(base, value))
    return None if path.split("/")[0] == ".." else path


def as_glob(name: str) -> str:
    """A computed name, or a regular expression for names, with `*` for its open parts."""
    return re.sub(r"\$\{\w+\}|@\w+@|\.[*+]", "*", name)


class Listing:
    """What reaches some arguments, through the variables and globs of their file too."""

    def __init__(self, script: Script) -> None:
        self._script = script
        self._contents = _variable_contents(script)

    def patterns(self, args: Iterable[Argument]) -> Iterator[str]:
        """Paths and glob patterns from the root of the tree."""
        pending = _items(args)
        seen = set()
        while pending:
            value = pending.pop()
            if value.startswith("${") and value[2:-1] in self._contents and value not in seen:
                seen.add(value)
                pending += self._contents[value[2:-1]]
            elif path := resolve(self._script, value):
                yield path
            elif (
                (below := value.partition("}/"))[0][2:] in self._contents
                and value not in seen
                and len(seen) < 1000
            ):
                seen.add(value)
                pending += (
                    f"{folder}/{below[2]}"
                    for folder in self._contents[below[0][2:]]
                    if below[0] not in folder
                )

    def among(self, paths: Iterable[str], args: Iterable[Argument]) -> list[str]:
        """Those of `paths` that are listed, as arguments for a command in this file."""
        patterns = {pattern.replace("**/", "") for pattern in self.patterns(args)}
        globs = [pattern for pattern in patterns if "*" in pattern]
        listed = (p for p in paths if p in patterns or any(fnmatchcase(p, glob) for glob in globs))
        return [quote(posixpath.relpath(f"/{path}", f"/{self._script.folder}")) for path in listed]


def _items(args: Iterable[Argument]) -> list[str]:
    """A blank ends no item of a list, as it does a flag."""
    return [
        item.replace("\\ ", " ")
        for arg in args
        for item in ([word.text for word in words([arg])] if "$<" in arg.text else arg.value.split(";"))
    ]


def _variable_contents(script: Script) -> dict[str, list[str]]:
    contents: dict[str, list[str]] = {}
    trimmed = set()
    for command in script.named("set", "list", "file"):
        values = command.values
        if found := assignment(command):
            contents.setdefault(found.variable, []).extend(_items(found.values))
        elif command.first in ("GLOB", "GLOB_RECURSE") and len(values) > 2:
            folders = "**/" * (command.first == "GLOB_RECURSE")
            globs = (value.rpartition("/") for value in values[2:] if not value.isupper())
            patterns = (folder + slash + folders + name for folder, slash, name in globs)
            contents.setdefault(values[1], []).extend(patterns)
        elif command.first in ("REMOVE_ITEM", "FILTER") and len(values) > 1:
            trimmed.add(values[1])
    return {variable: values for variable, values in contents.items() if variable not in trimmed}


def source_settings(script: Script, name: str) -> Iterator[tuple[Command, list[Argument], str]]:
    """Each command that sets the source property `name`, with its files and the value."""
    for command in script.named("set_source_files_properties", "set_property"):
        if command.name == "set_source_files_properties" or command.first == "SOURCE":
            for found in properties(command):
                if found.name.value == name and found.values:
                    yield command, property_owners(command), found.values[0].value
