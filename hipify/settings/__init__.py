"""Each setting is declared here once, for the settings file, the command line, the API and the manual."""

from collections.abc import Mapping
from typing import Annotated, Any, Literal, NamedTuple, get_args, get_origin

from hipify.settings import forms
from hipify.settings.forms import Form, Version

__all__ = ["DECLARED", "DEFAULT_ARCH", "Setting", "Settings", "Version", "follows_the_build"]


class _Unstated(int):
    """A default that can be told from the same number in a user's settings."""


DEFAULT_ARCH = 700


class Option(NamedTuple):
    usage: str
    """The flags and then the name of their value, as in "-I --include-dir DIR". Empty for no option."""
    help: str


class Settings(NamedTuple):
    """Everything that a user can set which changes the output or the diagnostics. Give fields by keyword."""

    # Programs may rely on the order, so a new field goes last.
    rocm: Annotated[
        forms.Release,
        Option("--rocm VERSION", "The oldest ROCm release that the output must build on. Never detected."),
    ] = (6, 4)
    cuda_version: Annotated[
        forms.Release, Option("--cuda-version VERSION", "What tests of the toolkit's version read.")
    ] = (12, 8)
    cuda_arch: Annotated[
        forms.CudaArch,
        Option("--cuda-arch N", "What `__CUDA_ARCH__` reads, in place of CMake's choice. `sm_70` means 700."),
    ] = _Unstated(DEFAULT_ARCH)
    gpu_architectures: Annotated[
        forms.Gpus,
        Option("--gpu-arch GFX", "What CMake builds for unless `CMAKE_HIP_ARCHITECTURES` is set."),
    ] = ("gfx90a",)
    rename: Annotated[
        forms.Switch, Option("--rename", "Rename `.cu` to `.hip`, and make references follow.")
    ] = False
    atomics: Annotated[
        Literal["safe", "fast"],
        Option("--atomics", "`fast` allows the unsafe hardware form of floating-point atomics."),
    ] = "safe"
    warp: Annotated[
        Literal["32", "native"], Option("--warp", "Keep 32-lane warps, or use the GPU's own width.")
    ] = "32"
    launches: Annotated[
        Literal["chevrons", "ggl"], Option("--launches", "Keep `<<<>>>`, or write `hipLaunchKernelGGL`.")
    ] = "chevrons"
    roc: Annotated[forms.Switch, Option("--roc", "Use the roc libraries in place of their hip wrappers.")] = (
        False
    )
    miopen: Annotated[forms.Switch, Option("--miopen", "Changes nothing: cuDNN always becomes MIOpen.")] = (
        False
    )
    line_directives: Annotated[
        forms.Switch, Option("--line-directives", "Add `#line`, so that compiler errors name the original.")
    ] = False
    include_dirs: Annotated[forms.Paths, Option("-I --include-dir DIR", "Look for includes here.")] = ()
    include: Annotated[
        forms.Strings, Option("--include PATTERN", "Translate only these files, and copy the rest.")
    ] = ()
    exclude: Annotated[forms.Strings, Option("--exclude PATTERN", "Copy these files untranslated.")] = ()
    names: Annotated[
        forms.Names, Option("", "Your own CUDA and HIP names, as in a map file. They win over the tables.")
    ] = ()
    headers: Annotated[forms.Headers, Option("", "Your own CUDA and HIP headers, as in a map file.")] = ()
    ignore: Annotated[forms.Words, Option("--ignore CODE", "Do not report this diagnostic.")] = ()
    skip_rules: Annotated[
        forms.Words, Option("--skip-rule RULE", "Do not apply this rule, such as `launches.launches`.")
    ] = ()
    define: Annotated[
        forms.Definitions, Option("-D --define NAME[=VALUE]", "A macro that the build defines.")
    ] = ()
    undefine: Annotated[
        forms.Macros,
        Option("-U --undefine NAME", "A macro that the build does not define. It wins over `-D`."),
    ] = ()
    compile_commands: Annotated[
        forms.Path,
        Option("-p --compile-commands PATH", "The CUDA build's `compile_commands.json`, or its folder."),
    ] = None
    libhipcxx: Annotated[
        forms.Switch, Option("--libhipcxx", "Leave libcu++ to ROCm's libhipcxx, which has to be installed.")
    ] = False


def follows_the_build(settings: Settings) -> bool:
    """Nobody has set `cuda_arch`, so the architectures in the project's CMake files choose it."""
    return isinstance(settings.cuda_arch, _Unstated)


class Setting(NamedTuple):
    """One declaration, taken apart."""

    name: str
    type: Any
    default: Any
    form: Form
    choices: tuple[str, ...]
    flags: tuple[str, ...]
    metavar: str
    help: str

    @property
    def key(self) -> str:
        """Its name in a settings file."""
        return self.name.replace("_", "-")

    @property
    def is_additive(self) -> bool:
        """A later value adds to an earlier one, where other settings are replaced."""
        return bool(self.default == ())

    @property
    def written_default(self) -> Any:
        """As a user would write it."""
        return ".".join(map(str, self.default)) if self.form in get_args(forms.Release) else self.default


def _setting(name: str, annotation: Any, default: Any) -> Setting:
    base, *extras, option = get_args(annotation)
    choices = get_args(base) if get_origin(base) is Literal else ()
    form = Form(" or ".join(map(repr, choices)), str) if choices else extras[-1]
    flags = tuple(word for word in option.usage.split() if word.startswith("-"))
    metavar = "|".join(choices or option.usage.split()[len(flags) :])
    return Setting(name, annotation, default, form, choices, flags, metavar, option.help)


# Map files are read into `names` and `headers`, so `Settings` has no field for them.
_MAPS = Annotated[forms.Paths, Option("--map FILE", "A map file, with your own names and headers.")]

DECLARED: Mapping[str, Setting] = {
    name: _setting(name, annotation, Settings._field_defaults.get(name, ()))
    for name, annotation in (Settings.__annotations__ | {"maps": _MAPS}).items()
}
