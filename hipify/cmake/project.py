"""What the rules know beyond their own file: the survey of every CMake file, and the settings."""

from hipify.cmake.facts import merged
from hipify.facts import BuildContext
from hipify.settings import Settings


class Project:
    def __init__(self, context: BuildContext, settings: Settings) -> None:
        self.context, self.settings = context, settings
        self.facts = merged(context.facts)

    @property
    def is_settled_later(self) -> bool:
        """The support files do the work, so the text need not."""
        wanted = self.facts.includes_support if self.context.reverse else self.facts.needs_support
        return wanted and (self.context.reverse or self.context.support_dir is not None)

    @property
    def needed_standard(self) -> str:
        """HIP's headers need C++11. hipCUB and rocThrust need C++14, and C++17 from ROCm 7 on."""
        if not self.facts.hosts.thrust and self.facts.used_libraries.isdisjoint({"cub", "thrust"}):
            return "11"
        return "14" if self.settings.rocm < (7, 0) else "17"

    def stated(self, template: str) -> str:
        """Fill in the CUDA version and architecture that the translation stands for."""
        major, minor = self.settings.cuda_version
        values = {"major": major, "minor": minor, "architecture": self.settings.cuda_arch // 10}
        for name, value in values.items():
            template = template.replace(f"{{{name}}}", str(value))
        return template
