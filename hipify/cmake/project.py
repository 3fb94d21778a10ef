"""What the rules know beyond their own file: the survey of every CMake file, and the settings."""

from hipify.cmake import tables
from hipify.cmake.facts import merged
from hipify.facts import BuildContext
from hipify.settings import Settings
from hipify.tables.headers import RUNTIME_HEADER, SUPPORT_PREFIX, header_table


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
        """HIP needs C++11. hipCUB and rocThrust need C++17 from ROCm 7 on, which may build any output."""
        if not self.facts.hosts.thrust and self.facts.used_libraries.isdisjoint({"cub", "thrust"}):
            return "11"
        return "17"

    def in_use(self, library: str) -> str:
        """With `--roc`, the sources call the library that stands behind one of HIP's."""
        behind = library.replace("hip", "roc", 1)
        return behind if self.settings.roc and behind in tables.packages() else library

    def target_of(self, cuda_library: str) -> str | None:
        package = tables.package_of_library(cuda_library)
        return tables.packages()[self.in_use(package.library)].target if package else None

    def header(self, name: str) -> str | None:
        """What a build has to look for in place of a header. A support header is not installed."""
        if self.context.reverse:
            return tables.headers(True).get(name)
        row = header_table(self.settings).get(name)
        if not row or not row.hip or row.cuda != name or row.hip == name:
            return None
        return (
            tables.headers(False).get(name, RUNTIME_HEADER) if row.hip.startswith(SUPPORT_PREFIX) else row.hip
        )

    def stated(self, template: str) -> str:
        """Fill in the CUDA version and architecture that the translation stands for."""
        major, minor = self.settings.cuda_version
        values = {"major": major, "minor": minor, "architecture": self.settings.cuda_arch // 10}
        for name, value in values.items():
            template = template.replace(f"{{{name}}}", str(value))
        return template
