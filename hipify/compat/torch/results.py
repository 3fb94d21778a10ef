"""The objects that callers of PyTorch's `hipify` hold."""

from __future__ import annotations

import os
from contextlib import suppress
from dataclasses import dataclass
from enum import Enum
from typing import IO, Any, Self

OK = "[ok]"
UP_TO_DATE = "[skipped, already hipified]"
UNCHANGED = "[skipped, no changes]"
NOT_WRITABLE = "[skipped, no permissions]"
IS_OUTPUT = "[ignored, input is hipified output]"


class CurrentState(Enum):
    INITIALIZED = 1
    DONE = 2


@dataclass
class HipifyResult:
    current_state: CurrentState
    hipified_path: str | None
    status: str = ""

    def asdict(self) -> dict[str, str | None]:
        return {"hipified_path": self.hipified_path, "status": self.status}


class GeneratedFileCleaner:
    """On leaving its `with` block, removes the files and folders that were made through it."""

    def __init__(self, keep_intermediates: bool = False) -> None:
        self.keep_intermediates = keep_intermediates
        self.files_to_clean: set[str] = set()
        self.dirs_to_clean: list[str] = []

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        if self.keep_intermediates:
            return
        for path in self.files_to_clean:
            with suppress(FileNotFoundError):
                os.unlink(path)
        for folder in reversed(self.dirs_to_clean):
            with suppress(OSError):  # Something else was put there.
                os.rmdir(folder)

    def open(self, fn: str, *args: Any, **kwargs: Any) -> IO[Any]:
        if not os.path.lexists(fn):
            self.files_to_clean.add(os.path.abspath(fn))
        file: IO[Any] = open(fn, *args, **kwargs)  # noqa: SIM115 - the caller closes it
        return file

    def makedirs(self, dn: str, exist_ok: bool = False) -> None:
        missing, folder = [], os.path.abspath(dn)
        while not os.path.lexists(folder):
            missing.append(folder)
            folder = os.path.dirname(folder)
        os.makedirs(dn, exist_ok=exist_ok)
        self.dirs_to_clean += reversed(missing)
