"""One call's files, each translated after the headers whose new names it needs."""

from __future__ import annotations

import os
import re
import sys
from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import NamedTuple, Protocol

from hipify import graphs
from hipify.compat.file_set import is_code
from hipify.compat.plain_text import replace_all
from hipify.compat.torch import results
from hipify.compat.torch.naming import get_hip_file_path
from hipify.compat.torch.profile import renamed_include
from hipify.compat.torch.results import (
    BREADCRUMB,
    CurrentState,
    GeneratedFileCleaner,
    HipifyResult,
    is_output,
)
from hipify.cpp.directives import Include
from hipify.cpp.source import Source
from hipify.diagnostics import HipifyError
from hipify.encoding import decode
from hipify.facts import Translation
from hipify.output.backups import next_backup
from hipify.output.destination import Destination
from hipify.output.files import File, holds, is_writable
from hipify.project import disk
from hipify.project.includes import is_toolkit_header
from hipify.project.languages import is_template, language_of


class Translator(Protocol):
    def translate(self, path: str, data: bytes, spellings: Mapping[str, str]) -> Translation:
        """`spellings` are the new names of the includes that lead to other inputs."""


class Job(NamedTuple):
    """Paths are absolute."""

    root: str
    include_dirs: Sequence[str]
    candidates: frozenset[str]
    """The files that the call selects by their folder and extension."""
    admits: Callable[[str], bool]
    """Whether another file may be translated when something includes it."""
    libraries: tuple[str, ...]
    """The folders of bundled libraries that work as they are, or that ROCm's replace."""
    is_extension: bool
    cleaner: GeneratedFileCleaner
    substrings: Mapping[str, str]
    """Replaced before translation."""


class Outcome(NamedTuple):
    source: str
    result: HipifyResult
    translation: Translation = Translation(b"")


class _Link(NamedTuple):
    """An include, the folder in which the search finds it, and the file. The folder is empty for a guess."""

    name: str
    folder: str
    file: str


class Batch:
    def __init__(self, job: Job, starts: Sequence[str]) -> None:
        self.files: dict[str, File] = {}
        """What has to be written once `run` is over, backups included."""
        self.created: list[str] = []
        self._job = job
        self._texts: dict[str, bytes] = {}
        self.inputs: dict[str, bytes] = {}
        self._links: dict[str, list[_Link]] = {}
        self._done: dict[str, HipifyResult] = {}
        self._sources_by_output: dict[str, str] = {}
        pending = list(starts)
        while pending:
            if (path := pending.pop()) not in self._links:
                self._links[path] = self._load(path)
                pending += self._followed(path)
        self._order = graphs.reachable({path: self._followed(path) for path in self._links}, starts)

    def run(self, translator: Translator) -> Iterator[Outcome]:
        for path in self._order:
            if path in self.inputs:
                translation = self._translate(translator, path)
                outcome = Outcome(path, self._save(path, translation.data), translation)
            else:
                outcome = Outcome(path, HipifyResult(CurrentState.DONE, None, results.IS_OUTPUT))
            self._done[path] = outcome.result
            yield outcome

    def _load(self, path: str) -> list[_Link]:
        with disk.explained("read", path):
            data = self._texts[path] = disk.read_source(path)
        if is_output(data):
            return []
        self.inputs[path] = data = replace_all(data, self._job.substrings)
        if not (self._job.is_extension and is_code(path)):
            return []
        found = (self._search(include, path) for include in Source(decode(data).text).includes)
        return [link for link in found if link]

    def _search(self, include: Include, includer: str) -> _Link | None:
        if renamed_include(include.name, True) and not include.quoted:
            return None
        beside = os.path.dirname(includer)
        for folder in [beside] * include.quoted + list(self._job.include_dirs):
            if os.path.isfile(file := os.path.normpath(os.path.join(folder, include.name))):
                is_replaced = file.startswith(self._job.libraries) and is_toolkit_header(include.name)
                is_linked = self._is_ours(file) or (folder == beside and not is_replaced)
                return _Link(include.name, folder, file) if is_linked else None
        # The folders that the compiler's flags name are not given to us.
        is_own = include.quoted and not is_toolkit_header(include.name)
        ending = os.sep + os.path.normpath(include.name)
        fitting = [file for file in self._job.candidates if is_own and file.endswith(ending)]
        return _Link(include.name, "", fitting[0]) if len(fitting) == 1 else None

    def _is_ours(self, file: str) -> bool:
        """Whatever its name ends in. Left behind, it would include the originals of what was translated."""
        is_admitted = self._job.admits(file) and is_code(file) and not file.startswith(self._job.libraries)
        return file in self._job.candidates or is_admitted

    def _followed(self, path: str) -> list[str]:
        return [link.file for link in self._links[path] if self._is_ours(link.file)]

    def _output_path(self, path: str) -> str:
        relative = get_hip_file_path(os.path.relpath(path, self._job.root), self._job.is_extension)
        return os.path.normpath(os.path.join(self._job.root, relative))

    def _translate(self, translator: Translator, path: str) -> Translation:
        spellings = {link.name: self._spelling(link, path) for link in self._links[path]}
        translation = translator.translate(path, self.inputs[path], spellings)
        data = translation.data
        if os.path.basename(path) == "CMakeLists.txt":  # PyTorch's own are written to be renamed so.
            data = re.sub(rb"\.cu\b", b".hip", replace_all(data, {"CUDA": "HIP", "THC": "THH"}))
        return translation._replace(
            data=data, diagnostics=tuple(found._replace(path=path) for found in translation.diagnostics)
        )

    def _spelling(self, link: _Link, includer: str) -> str:
        if link.file in self._done:
            target = self._done[link.file].hipified_path or link.file
        else:  # In a cycle every file changes, since its include of the next one does.
            target = self._output_path(link.file) if link.file in self.inputs else link.file
        folder = os.path.dirname(self._output_path(includer))
        spelling = link.name if target == link.file else os.path.relpath(target, link.folder or folder)
        if (
            link.folder == os.path.dirname(includer)
            and os.path.normpath(os.path.join(folder, spelling)) != target
        ):
            return os.path.relpath(target, folder)  # The includer moves away from it.
        return spelling

    def _save(self, path: str, data: bytes) -> HipifyResult:
        output, original = self._output_path(path), self._texts[path]
        if self._job.is_extension and data == original and os.path.dirname(output) == os.path.dirname(path):
            return HipifyResult(CurrentState.DONE, path, results.UNCHANGED)
        if (other := self._sources_by_output.setdefault(output, path)) != path:
            raise HipifyError(f"{other} and {path} would both become {output}; rename one, or ignore it")
        is_cpp = language_of(path) in ("source", "header") or path not in self._job.candidates
        if output != path and is_cpp and not is_template(path):
            decoded = decode(data)
            data = decoded.encode(BREADCRUMB + (b"\r\n" if b"\r\n" in decoded.text else b"\n") + decoded.text)
        try:
            is_written = self._add(output, data, output != path)
        except (OSError, HipifyError) as error:
            print(f"hipify: {error}; {path} is used as it is", file=sys.stderr)
            return HipifyResult(CurrentState.DONE, path, results.NOT_WRITABLE)
        return HipifyResult(CurrentState.DONE, output, results.OK if is_written else results.UP_TO_DATE)

    def _add(self, output: str, data: bytes, is_beside: bool) -> bool:
        """False if the output is up to date."""
        if holds(output, data):
            return False
        folder, name = os.path.split(output)
        self._job.cleaner.makedirs(folder, exist_ok=True)
        if not is_writable(folder) or os.path.isdir(output):
            raise HipifyError(f"cannot write {output}")
        if not os.path.lexists(output):
            self.created.append(output)
        elif is_beside and (old := disk.read_stored(output)) and not is_output(old):
            backup = os.path.join(folder, next_backup(Destination(folder), name, first=1))
            self.files[backup] = File(old)
            print(f"hipify: {output} may have been written by hand; it is kept as {backup}", file=sys.stderr)
        self.files[output] = File(data)
        return True
