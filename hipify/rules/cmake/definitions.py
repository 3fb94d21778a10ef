"""CUDA's names in the macros that the build defines, which the translated sources and ROCm's headers read.

Before: add_compile_definitions(STREAM=cudaStream_t CUDA_API_PER_THREAD_DEFAULT_STREAM)
After: STREAM=hipStream_t HIP_API_PER_THREAD_DEFAULT_STREAM
"""

from hipify.cmake import Phase, Project, Script, forward, reverse
from hipify.cmake.words import replace_words, words
from hipify.flags.definitions import translate_definition


@forward(Phase.FLAGS)
def rename(script: Script, project: Project) -> None:
    for command in script:
        if (
            command.name in ("message", "option", "if", "elseif")
            or script.language[:2] not in command.text.upper()
        ):
            continue
        # The first argument of `set` is a variable's name.
        found = words(command.args[command.name == "set" :], script.language)
        renamed = {word: translate_definition(word.text, script.reverse) for word in found}
        replace_words(command, found, {word: new for word, new in renamed.items() if new != word.text})


rename_back = reverse(Phase.FLAGS)(rename.run)
