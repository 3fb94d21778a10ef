"""CUDA's names in the macros that the build defines, which the translated sources and ROCm's headers read.

Before: add_compile_definitions(STREAM=cudaStream_t CUDA_API_PER_THREAD_DEFAULT_STREAM)
After: STREAM=hipStream_t HIP_API_PER_THREAD_DEFAULT_STREAM

Before: add_compile_definitions(THRUST_CUB_WRAPPED_NAMESPACE=solver)
Reports: cmake-unsupported
"""

from hipify.cmake import Argument, Command, Phase, Project, Script, forward, reverse
from hipify.cmake.variables import assignment, properties
from hipify.cmake.words import replace_words, words
from hipify.flags.definitions import translate_definition

_WRAPS_THRUST = ("THRUST_CUB_WRAPPED_NAMESPACE=", "THRUST_WRAPPED_NAMESPACE=")


@forward(Phase.FLAGS)
def rename(script: Script, project: Project) -> None:
    for command in script:
        found = words(_may_reach_a_compiler(command), script.language)
        renamed = {word: translate_definition(word.text, script.reverse) for word in found}
        replace_words(command, found, {word: new for word, new in renamed.items() if new != word.text})


rename_back = reverse(Phase.FLAGS)(rename.run)


@forward(Phase.REPORT)
def report_wrapped_namespace(script: Script, project: Project) -> None:
    for command in (each for each in script if "WRAPPED_NAMESPACE" in each.text):
        for word in words(_may_reach_a_compiler(command)):
            if word.text.removeprefix("-D").startswith(_WRAPS_THRUST):
                message = "ROCm 7.2's rocThrust does not compile in a wrapped namespace, and hipCUB has none"
                script.report(word.arg, "cmake-unsupported", message)


def _may_reach_a_compiler(command: Command) -> list[Argument]:
    """An option or a variable of the same name is the project's own, and keeps it."""
    if command.name.endswith(("_definitions", "_compile_options")):
        return command.args
    if found := assignment(command):
        return found.values
    values = [arg for each in properties(command) for arg in each.values]
    return values or [arg for arg in command.args if arg.value.startswith("-D")]
