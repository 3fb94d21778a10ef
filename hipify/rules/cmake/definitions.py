"""CUDA's names in the macros that the build defines, which the translated sources and ROCm's headers read.

Before: add_compile_definitions(STREAM=cudaStream_t CUDA_API_PER_THREAD_DEFAULT_STREAM)
After: STREAM=hipStream_t HIP_API_PER_THREAD_DEFAULT_STREAM
"""

from hipify.cmake import Argument, Command, Phase, Project, Script, forward, reverse
from hipify.cmake.variables import assignment, properties
from hipify.cmake.words import replace_words, words
from hipify.flags.definitions import translate_definition


@forward(Phase.FLAGS)
def rename(script: Script, project: Project) -> None:
    for command in script:
        found = words(_may_reach_a_compiler(command), script.language)
        renamed = {word: translate_definition(word.text, script.reverse) for word in found}
        replace_words(command, found, {word: new for word, new in renamed.items() if new != word.text})


rename_back = reverse(Phase.FLAGS)(rename.run)


def _may_reach_a_compiler(command: Command) -> list[Argument]:
    """An option or a variable of the same name is the project's own, and keeps it."""
    if command.name.endswith(("_definitions", "_compile_options")):
        return command.args
    if found := assignment(command):
        return found.values
    values = [arg for each in properties(command) for arg in each.values]
    return values or [arg for arg in command.args if arg.value.startswith("-D")]
