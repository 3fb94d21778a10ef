"""What one CMake file tells the others. A round trip must not change what follows from it."""

import posixpath
from functools import cached_property, lru_cache
from typing import NamedTuple

from hipify.cmake import tables
from hipify.facts import Fact, HostSources, SourceFolders, UsesLibrary

ROOT = "CMakeLists.txt"
# The uses that a variable's value can flow to. OPTIONS go to a target as they are, so `SHELL:` works there.
FLAG_LIST, FLAG_STRING, OPTIONS, LINK_LINE, SEARCH = "<list>", "<string>", "<options>", "<link>", "<search>"

Names = frozenset[str]
_NONE: Names = frozenset()


class Link(NamedTuple):
    """A file names one of CUDA's libraries."""

    library: str
    path: str
    is_bare: bool = False
    """It is named as `cublas` or `-lcublas`, and not by a target."""
    variable: str = ""


class CMakeFacts(Fact, frozen=True):
    # The GPU language and the toolkit. Sets hold the paths of the files that do it.
    is_root: bool = False
    always_on: bool = False  # No option turns the GPU off.
    enabling: Names = _NONE
    finds_toolkit: bool = False
    requiring_folders: Names = _NONE  # Those where the toolkit is always found.
    finds_legacy: bool = False  # FindCUDA, which another package may have loaded.
    finding_legacy_in_scope: Names = _NONE  # Not in a function, which would lose the language.
    with_legacy_targets: Names = _NONE
    uses_findhip: bool = False
    finds_nccl: bool = False
    reads_rccl: bool = False
    has_two_vendors: bool = False
    has_recent_minimum: bool = False
    includes_support: bool = False
    exports: bool = False
    configures_files: bool = False
    # What the project defines itself.
    project_folders: Names = _NONE
    finders: Names = _NONE
    commands: Names = _NONE
    library_targets: Names = _NONE
    downloads: Names = _NONE  # The names under which it gets CUB, Thrust or CCCL.
    # Variables. The first three hold only those that concern CUDA.
    assigned: Names = _NONE
    read: Names = _NONE
    read_by_name: Names = _NONE  # As in `if(X)` or `list(APPEND X)`.
    library_kinds: Names = _NONE  # They hold STATIC or SHARED.
    compilers: Names = _NONE
    missing_libraries: Names = _NONE  # They hold a search that cannot succeed with ROCm.
    flows: frozenset[tuple[str, str]] = frozenset()  # A variable is a whole word of another, or of a use.
    computes_architectures: bool = False
    # Targets.
    links: frozenset[Link] = frozenset()
    has_plain_link: bool = False  # target_link_libraries with no PRIVATE or PUBLIC.
    is_separable: bool = False
    hides_link_options: bool = False
    includes_toolkit: bool = False
    includes_toolkit_indirectly: bool = False
    always_lists_cu: bool = False
    is_computed: bool = False  # The text does not tell which files are GPU sources, or how they are linked.


class ProjectFacts(CMakeFacts, frozen=True, dict=True):
    """The facts of all CMake files together, with those of the C++ files."""

    used_libraries: Names = _NONE
    hosts: HostSources = HostSources()
    folders: SourceFolders = SourceFolders()

    def is_foreign(self, path: str) -> bool:
        """The file belongs to a project inside this one that holds no CUDA, such as a third party's."""
        nearest = next((folder for folder in folders_above(path) if folder in self.project_folders), "")
        return bool(nearest) and nearest not in self.folders.with_cuda

    def reaches(self, variable: str, use: str) -> bool:
        return variable in self._reaching[use]

    def is_linked(self, library: str, variable: str) -> bool:
        """Whether a library's bare name, held in `variable` if any, means the toolkit's on a link line."""
        return library not in self.library_targets and (not variable or self.reaches(variable, LINK_LINE))

    def implied_by(self, library: str) -> list[tables.Package]:
        """The other libraries that the target of one of CUDA's links, as far as the sources use them."""
        package = tables.package_of_library(library)
        names = package.implies.split(",") if package else []
        used = (name for name in names if name.lower() in self.used_libraries)
        return list(filter(None, map(tables.package_of_library, used)))

    @cached_property
    def _reaching(self) -> dict[str, set[str]]:
        sources = {LINK_LINE: {"CMAKE_REQUIRED_LIBRARIES"}}
        for source, destination in self.flows:
            sources.setdefault(destination, set()).add(source)
        reaching = {use: {use} for use in (FLAG_LIST, FLAG_STRING, OPTIONS, LINK_LINE, SEARCH)}
        for use, reached in reaching.items():
            pending = [use]
            while pending:
                pending += (new := sources.get(pending.pop(), set()) - reached)
                reached |= new
        return reaching

    @cached_property
    def enabling_files(self) -> Names:
        """Those that enable the language once FindCUDA is replaced."""
        legacy = self.with_legacy_targets
        return self.enabling | (legacy and legacy | self.finding_legacy_in_scope)

    @property
    def uses_gpu(self) -> bool:
        return bool(self.enabling_files) or self.finds_toolkit

    @property
    def finds_rccl_package(self) -> bool:
        """NCCL is looked for, and the project has no finder of its own that could be translated."""
        return self.finds_nccl and "nccl" not in self.finders

    @property
    def needs_support(self) -> bool:
        """Whether something has to be settled when the project is configured."""
        if self.includes_toolkit_indirectly or (self.includes_toolkit and not self.always_on):
            return True
        return bool(self.enabling_files) and (
            self.is_computed
            or (not self.always_on and (self.always_lists_cu or bool(self.hosts.runtime)))
            or (self.is_separable and self.hides_link_options)
            or (self.is_root and ROOT not in self.enabling_files)
        )

    @cached_property
    def libraries_by_folder(self) -> dict[str | None, set[str]]:
        """ROCm's libraries that are linked in and below each folder. None is for included files."""
        found: dict[str | None, set[str]] = {}
        for library, path, is_bare, variable in self.links:
            package = tables.package_of_library(library)
            if package and (not is_bare or self.is_linked(library, variable)):
                names = [each.library for each in (package, *self.implied_by(library) * (not is_bare))]
                for folder in folders_above(path) if path.lower().endswith(ROOT.lower()) else (None, ""):
                    found.setdefault(folder, set()).update(names)
        return found


@lru_cache(maxsize=2)
def merged(facts: frozenset[Fact]) -> ProjectFacts:
    files = [CMakeFacts(), *(fact for fact in facts if isinstance(fact, CMakeFacts))]
    columns = {name: [getattr(file, name) for file in files] for name in CMakeFacts.__struct_fields__}
    return ProjectFacts(
        **{name: any(each) if each[0] is False else _NONE.union(*each) for name, each in columns.items()},  # type: ignore[arg-type]
        used_libraries=frozenset(fact.library for fact in facts if isinstance(fact, UsesLibrary)),
        hosts=next((fact for fact in facts if isinstance(fact, HostSources)), HostSources()),
        folders=next((fact for fact in facts if isinstance(fact, SourceFolders)), SourceFolders()),
    )


def folders_above(path: str) -> list[str]:
    folders = [posixpath.dirname(path)]
    while (parent := posixpath.dirname(folders[-1])) != folders[-1]:
        folders.append(parent)
    return folders
