"""`add_definitions` takes any flag, but only among the options can the support files keep one on the host.

Before:
    project(p CXX CUDA)
    add_definitions(-DFAST -ffast-math)
After: add_definitions(-DFAST) add_compile_options(-ffast-math)
"""

from hipify.cmake import Phase, Project, Script, forward
from hipify.cmake.words import replace_words, words
from hipify.flags.dialect import is_host_only


@forward(Phase.COMPLETE)
def move_to_options(script: Script, project: Project) -> None:
    if not project.facts.enabling_files or project.facts.is_foreign(script.path):
        return
    for command in script.named("add_definitions"):
        found = words(command.args)
        if moved := {word: "" for word in found if is_host_only(word.text) and not word.wrapper}:
            replace_words(command, found, moved)
            script.insert_after(command, [("add_compile_options", *(word.text for word in moved))])
            script.remove(*[command] * (not command.args))
