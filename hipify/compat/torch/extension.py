"""Translate an extension, or any other tree that is not PyTorch's own, with all of our rules."""

from __future__ import annotations

import os
from collections.abc import Iterator, Mapping

from hipify.compat.file_set import FileSet, is_code
from hipify.compat.torch.batch import Job
from hipify.compat.torch.choices import Choice
from hipify.compat.torch.launches import with_torchs_launches
from hipify.compat.torch.profile import renamed_include
from hipify.compat.torch.table import Renaming
from hipify.diagnostics import Diagnostic
from hipify.facts import DeviceCode, Translation, UsesLibrary
from hipify.tables.diagnostics import diagnostic


class Extension:
    def __init__(self, job: Job, inputs: Mapping[str, bytes], choice: Choice, older: Renaming) -> None:
        """`older` has the names that version 1 of PyTorch's translator gave to its C++ API."""
        self._inputs, self._older, self._is_extension = inputs, older, job.is_extension
        self._files = FileSet(job.root, choice.in_view, choice.settings, job.candidates, job.libraries)

    def translate(self, path: str, data: bytes, spellings: Mapping[str, str]) -> Translation:
        """`spellings` are the new names of the includes that lead to other inputs."""
        names = (include.name for include in self._files.survey(path).includes)
        torchs = {name: new for name in names if (new := self._renamed_include(name))}
        translation = self._files.translate(path, data, torchs | dict(spellings), repeat_runtime=False)
        output = with_torchs_launches(data, translation.data) if is_code(path) else translation.data
        left = self._untranslated_includes(path) if self._is_extension else ()
        return translation._replace(
            data=self._older.apply(output), diagnostics=(*translation.diagnostics, *left)
        )

    def _renamed_include(self, name: str) -> str | None:
        older = self._older.pairs.get(os.fsencode(name))
        return os.fsdecode(older) if older else renamed_include(name, self._is_extension)

    def _untranslated_includes(self, path: str) -> Iterator[Diagnostic]:
        for include, file in self._files.included(path):
            survey = self._files.survey(file)
            uses_cuda = any(isinstance(fact, UsesLibrary | DeviceCode) for fact in survey.facts)
            is_torchs = renamed_include(include.name, True) or include.name.startswith(
                ("torch/", "ATen/", "c10/")
            )
            if uses_cuda and file not in self._inputs and not is_torchs and not include.is_skipped:
                data = self._inputs[path]
                line = data.count(b"\n", 0, max(0, data.find(os.fsencode(include.name)))) + 1
                message = (
                    f"{file} uses CUDA and is included untranslated; see header_include_dirs and ignores"
                )
                yield diagnostic(path, line, 1, "include-not-translated", message)
