"""CUDA's architecture numbers mean nothing to HIP, whose architectures are the user's to set.

Before: set(CMAKE_CUDA_ARCHITECTURES 70 80)
Removes: 70 80
"""

from hipify.cmake import Phase, Project, Script, forward, reverse, tokens
from hipify.cmake.architectures import CUDA, HIP, PASSIVE, RECORD, named_in, readers, setters
from hipify.cmake.variables import properties, remove_properties
from hipify.facts import BuildsFor, ReadsStatedValues
from hipify.settings import DEFAULT_ARCH


@forward(Phase.FLAGS)
def remove_cudas(script: Script, project: Project) -> None:
    if project.facts.computes_architectures:
        for reader in readers(script)[:1]:
            message = f"{CUDA} is read here, but no longer chooses the GPUs: {HIP} does"
            script.report(reader, "cmake-architectures-read", message)
        return
    for command in setters(script, CUDA):
        script.remove(command)
        default = ";".join(project.settings.gpu_architectures)
        script.report(
            command,
            "cmake-architectures",
            f"set {HIP} to choose the GPUs; the default is the one present, or {default}",
        )
    for command in script.named(*PASSIVE):
        tokens.rename_variables(command, {CUDA: HIP}.get)


@forward(Phase.UNDO)
def record_the_stated_one(script: Script, project: Project) -> None:
    """The numbers go, so a comment keeps the choice for a translation of the output or its reversal."""
    value, facts = project.settings.cuda_arch, project.context.facts
    if (
        value == DEFAULT_ARCH
        or ReadsStatedValues() not in facts
        or BuildsFor(value, is_recorded=True) in facts
    ):
        return
    if any(fact.architecture == value for fact in named_in(script)):
        script.add_last_line(f"{RECORD}{value // 100}.{value // 10 % 10}")


@reverse(Phase.FLAGS)
def remove_hips(script: Script, project: Project) -> None:
    script.remove(*setters(script, HIP))
    for command in script.named("set_target_properties", "set_property"):
        unwanted = [found for found in properties(command) if found.name.value == "HIP_ARCHITECTURES"]
        remove_properties(script, command, unwanted)
    for command in script.named(*PASSIVE):
        tokens.rename_variables(command, {HIP: CUDA}.get)
