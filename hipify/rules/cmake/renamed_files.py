"""With `--rename`, the names of files follow: in lists, globs, computed names and tests of the extension.

Before (a.cu, rename = true):
Before: add_library(a a.cu)
After: add_library(a a.hip)
"""

import posixpath
from fnmatch import fnmatchcase

from hipify.cmake import Command, Phase, Project, Script, forward, reverse, sources, tokens


@forward(Phase.FILES)
def follow(script: Script, project: Project) -> None:
    if not project.context.renames:
        return
    renamer = _Renamer(script, project)
    old, new = ("hip", "cu") if script.reverse else ("cu", "hip")
    for command in script:
        if not any(old in arg.text.lower() for arg in command.args):
            continue
        if command.line[:2] in (("file", "GLOB"), ("file", "GLOB_RECURSE")):
            renamer.widen_globs(command)
        else:
            tokens.replace_paths(command, renamer.renamed)
            for arg in command.args:
                arg.text = _in_alternatives(arg.text, old, new)


follow_back = reverse(Phase.FILES)(follow.run)


class _Renamer:
    def __init__(self, script: Script, project: Project) -> None:
        self.script, self.renames, self.roles = script, project.context.renames, project.context.roles
        self.names = {posixpath.basename(old): posixpath.basename(new) for old, new in self.renames.items()}
        self.extensions = {_extension(old): _extension(new) for old, new in self.names.items()}

    def renamed(self, text: str) -> str:
        extension = _extension(text)
        if extension not in self.extensions or not self._follows(text):
            return text
        return text.removesuffix(extension) + self.extensions[extension]

    def _follows(self, text: str) -> bool:
        """A name that fits no file of the tree is that of a generated one, which keeps it."""
        path = sources.resolve(self.script, text)
        if path in self.roles and self.script.is_directory_file:
            return path in self.renames
        name = posixpath.basename(text).replace("\\\\", "")
        if name in self.names or name == _extension(name):
            return True
        pattern = sources.as_glob(name)
        is_computed = pattern != name or "*" in name
        return (
            is_computed and "BINARY_DIR" not in text and any(fnmatchcase(old, pattern) for old in self.names)
        )

    def widen_globs(self, command: Command) -> None:
        """Each pattern has to match the same files as before, whether they were renamed or not."""
        for arg in command.args[2:]:
            pattern = posixpath.basename(arg.value)
            lost = [
                new
                for old, new in self.names.items()
                if fnmatchcase(old, pattern) > fnmatchcase(new, pattern)
            ]
            if not lost or "BINARY_DIR" in arg.text or "." not in pattern:
                continue
            new = arg.value.removesuffix(_extension(pattern)) + _extension(lost[0])
            kept = (path for path in self.roles if path not in self.renames)
            if not any(fnmatchcase(posixpath.basename(path), pattern) for path in kept):
                arg.value = new
            elif new not in command.values:
                command.insert(command.args.index(arg) + 1, f'"{new}"' if arg.quoted else new)


def _in_alternatives(text: str, old: str, new: str) -> str:
    """Rename an extension in a regular expression such as `.(cu|cpp)$`."""
    pieces = text.split(".(")
    for index, piece in enumerate(pieces[1:], 1):
        choices, closing, rest = piece.partition(")")
        pieces[index] = "|".join(new if each == old else each for each in choices.split("|")) + closing + rest
    return ".(".join(pieces)


def _extension(name: str) -> str:
    return name[name.rfind(".") :] if "." in name else ""
