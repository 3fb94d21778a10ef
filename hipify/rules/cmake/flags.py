"""nvcc's flags, in variables, option lists, properties, generator expressions and custom commands.

Before: set(CMAKE_CUDA_FLAGS "-lineinfo --extended-lambda -Xcompiler -Wall")
After: "-Xarch_device -gline-tables-only -Wall"
"""

from itertools import groupby

from hipify.cmake import Command, Phase, Project, Script, contexts, forward, reverse, tables
from hipify.cmake.flag_places import HARMLESS, Place, places
from hipify.cmake.flag_prefixes import prefix_arguments, translated_prefix
from hipify.cmake.syntax import SCOPES
from hipify.cmake.variables import assignment
from hipify.cmake.words import Word, replace_words, words
from hipify.flags import FlagChange, reverse_flags, translate_flags
from hipify.flags.parse import CLANG, UNKNOWN, parse
from hipify.flags.table import spellings

# Other programs have these too, but no host compiler does.
_NVCC_AMONG_OPTIONS = ("-G", "-dc", "-dlto", "-keep", "-Werror", "-x")
_ARCHITECTURE_FLAGS = ("-gencode", "--gencode", "--generate-code", "-arch=", "--gpu-architecture")
# What shows that a variable holds no list of flags.
_ONE_FLAG = ("OpenMP_", "=$", "-D$", "-I$", "-W$")
_CLANG_ONLY = ("-fgpu-", "-fno-gpu-", "-fhip-", "-fno-hip-", "--offload-", "--hip-link", "-Xarch_")
_COMMAS = "a variable is passed to the host compiler: clang does not split its value at commas"


@forward(Phase.FLAGS)
def translate(script: Script, project: Project) -> None:
    for command in script:
        if any("-" in arg.text for arg in command.args):
            before = command.line
            _empty_architecture_flags(script, command)
            _translate_prefixes(script, command)
            _translate(script, command, list(places(script, command, project)))
            if command.line != before and _does_nothing(command):
                script.remove(command)


translate_back = reverse(Phase.FLAGS)(translate.run)


def _empty_architecture_flags(script: Script, command: Command) -> None:
    """A pattern that makes a -gencode of each item in a list now makes nothing."""
    values = command.values
    if script.reverse or not any(value.lstrip().startswith(_ARCHITECTURE_FLAGS) for value in values[2:5]):
        return
    if command.line[:2] == ("list", "TRANSFORM"):
        result = command.args[-1 if "OUTPUT_VARIABLE" in values else 1]
        script.replace(command, [("set", result.text, '""')])
    elif (
        command.line[:3] == ("string", "REGEX", "REPLACE")
        and len(values) > 4
        and values[3].startswith(("-", " -"))
    ):
        script.replace(command, [("set", command.args[4].text, '""')])


def _translate_prefixes(script: Script, command: Command) -> None:
    for arg in () if script.reverse else prefix_arguments(command):
        if found := translated_prefix(arg):
            option, arg.value = found
            if option.name == "compiler-options":
                script.report(arg, "cmake-flag-computed", _COMMAS)


def _translate(script: Script, command: Command, found_places: list[Place]) -> None:
    all_words: list[Word] = []
    all_changes: dict[Word, str] = {}
    for place in found_places:
        found = _whole_values(words(place.args, script.language))
        changes = _changes(script, place, found)
        if changes and place.filler and all(changes.get(w) == "" for w in found if _counts(w, place)):
            changes[next(iter(changes))] = place.filler
        all_words += found
        all_changes |= changes
    replace_words(command, all_words, all_changes)


def _changes(script: Script, place: Place, found: list[Word]) -> dict[Word, str]:
    changes: dict[Word, str] = {}
    for _, grouped in groupby(found, key=lambda word: word.wrapper):
        group = list(grouped)
        texts = [_as_nvcc_sees(word.text) for word in group]
        for change in reverse_flags(texts) if script.reverse else translate_flags(texts):
            old = group[change.start : change.stop]
            if not _applies(script, place, old):
                continue
            _report(script, change, old)
            if change.replacement != tuple(texts[change.start : change.stop]):
                changes |= dict.fromkeys(old, "")
                changes[old[0]] = _spelled(change, old, place)
    return changes


def _as_nvcc_sees(text: str) -> str:
    """The shell takes the quotes off a list of flags. Those that keep `-Wl,a,b` whole have to stay."""
    text = text.replace('\\"', '"')
    flag, _, value = text.partition(text[-1:] if text.endswith(("'", '"')) else '"')
    if not value.startswith("-") or flag[-1:] not in ("", "=") or flag.startswith("-D"):
        return text
    return f'{flag}"{value[:-1]}"' if value.startswith(("-Wl,", "-Wa,", "-Wp,")) else flag + value[:-1]


def _counts(word: Word, place: Place) -> bool:
    """A function's other arguments, such as the name of a variable, are no flags."""
    return place.filler != HARMLESS or word.text.startswith(("-", "arch="))


def _whole_values(found: list[Word]) -> list[Word]:
    """In `-Xcompiler "-Wall -O3"` the quoted argument is one value."""
    joined: list[Word] = []
    for arg, grouped in groupby(found, key=lambda word: word.arg):
        own = list(grouped)
        flag = spellings().get(joined[-1].text) if joined else None
        if (
            flag
            and flag.short.startswith("X")
            and arg.quoted
            and ";" not in arg.text
            and "$<" not in arg.text
        ):
            own = [Word(arg.value, arg, 0, len(arg.value))]
        joined += own
    return joined


def _applies(script: Script, place: Place, old: list[Word]) -> bool:
    first = old[0].text
    certain = place.certain or old[0].for_gpu
    if first.startswith("-l") and first != "-lineinfo":
        return True
    if script.reverse:
        # CMake has nvcc forward the host compiler's flags, so those need no -Xcompiler.
        is_table_flag = first == "-x" or first.startswith(
            ("-gline-tables-only", "-ffp-contract=off", "-Rpass")
        )
        return (
            first.startswith(_CLANG_ONLY)
            or (certain and is_table_flag)
            or (place.is_call and first != HARMLESS)
        )
    if certain:
        return True
    option = next(parse([word.text for word in old]))
    if place.is_options and (first.startswith("--") or first in _NVCC_AMONG_OPTIONS):
        return option.name not in (CLANG, UNKNOWN)
    if first == "-arch":  # Apple's compilers have one too.
        return old[-1].text.startswith(("sm_", "compute_", "native", "all"))
    return first != "-G" and option.name in tables.nvcc_only_flags() and not option.incomplete


def _report(script: Script, change: FlagChange, old: list[Word]) -> None:
    if change.code and not (change.code == "nvcc-flag-unknown" and old[0].text.startswith("-$")):
        script.report(old[0].arg, change.code, change.message)
    elif _passes_variable(old) and not any(part in " ".join(change.replacement) for part in _ONE_FLAG):
        script.report(old[0].arg, "cmake-flag-computed", _COMMAS)


def _passes_variable(old: list[Word]) -> bool:
    return old[0].text.startswith(("-Xcompiler", "--compiler-options")) and "${" in old[-1].text


def _spelled(change: FlagChange, old: list[Word], place: Place) -> str:
    """The new flags, with the separator that their place splits at."""
    word = old[0]
    # CMake adds -c where it is due.
    new = [text for text in change.replacement if place.is_call or text != "-c"]
    if word.arg.quoted or any('\\"' in each.text for each in old):
        new = [text.replace('"', '\\"') for text in new]
    spaced = " ".join(new)
    if not new or word.shell:
        return spaced
    value = word.arg.value
    follows_blank = word.arg.quoted and value[word.start - 1 : word.start].isspace()
    precedes_blank = word.arg.quoted and value[old[-1].end : old[-1].end + 1].isspace()
    # CMake would merge repeats of -Xarch_host or -Xarch_device, and would hand over a string of flags as one.
    needs_shell = (
        precedes_blank or new[0].startswith("-Xarch_") or "-Xarch_host" in new or _passes_variable(old)
    )
    if place.is_options and needs_shell and not follows_blank:
        if word.arg.quoted or len(new) == 1:
            return f"SHELL:{spaced}"
        return f'"SHELL:{spaced}"' if word.text == value else ";".join(new)
    if word.arg.quoted:
        return spaced if place.as_string or follows_blank or precedes_blank else ";".join(new)
    if len(new) > 1 and word.text == value and (place.as_string or place.is_single):
        return f'"{spaced if place.as_string else ";".join(new)}"'
    return ";".join(new) if word.wrapper else spaced


def _does_nothing(command: Command) -> bool:
    if found := assignment(command):
        values = [arg.value.strip() for arg in found.values]
        if command.name == "set":
            return values == [f"${{{found.variable}}}"] and len(command.args) == 2
        return command.first in ("APPEND", "PREPEND") and not values
    if command.name in (*contexts.OPTION_COMMANDS, "add_definitions"):
        rest = command.args[command.name.startswith("target_") :]
        return all(arg.text in SCOPES or arg.text == "BEFORE" for arg in rest)
    return False
