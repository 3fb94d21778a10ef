"""Describe the hipify that Python imports, and keep folders as JSON. `record.py` and the tests share this."""

import importlib
import inspect
import json
import lzma
import os
import re
import subprocess
import sys
from dataclasses import fields, is_dataclass
from enum import Enum
from pathlib import Path

import click

from hipify.cli.group import group

RELEASE = Path(__file__).parent / "0.1.0"

REPORTS = (
    "translate src -o out --format json",
    "reverse out -o back --format json",
    "check src out --format json",
    "scan src --format json",
    "scan src --format sarif",
    "headers src --format json",
    "lookup cudaMalloc cuda_runtime.h __shfl_sync --format json",
)


def hipify(command, folder, status=0, **environment):
    done = subprocess.run(
        [sys.executable, "-P", "-m", "hipify", *command.split()],
        cwd=folder,
        env=os.environ | environment,
        capture_output=True,
        text=True,
    )
    assert done.returncode == status, done.stderr
    return done


def load(name):
    data = (RELEASE / name).read_bytes()
    return json.loads(lzma.decompress(data) if name.endswith(".xz") else data)


def pack(folder):
    """Each file's bytes as Latin-1, and each link's target in a list."""
    return {
        path.relative_to(folder).as_posix(): [os.readlink(path)]
        if path.is_symlink()
        else path.read_bytes().decode("latin-1")
        for path in sorted(folder.rglob("*"))
        if path.is_symlink() or path.is_file()
    }


def unpack(files, folder):
    for name, content in files.items():
        path = folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        if isinstance(content, list):
            path.symlink_to(*content)
        else:
            path.write_bytes(content.encode("latin-1"))
            path.chmod(0o755 if content.startswith("#!") else 0o644)
    return folder


def fake_rocm(folder):
    """Enough for `hipify toolkit`. Its compiler prints its arguments."""
    files = {
        "include/hip/hip_runtime.h": "",
        "lib/libamdhip64.so": "",
        "bin/clang++": '#!/bin/sh\necho "$@"\n',
    }
    return {"ROCM_PATH": str(unpack(files, folder)), "HIPCXX": str(folder / "bin/clang++")}


def options():
    """Each command's arguments in order, and each of its flags with what it takes."""
    context = click.Context(group)
    commands = {name: group.get_command(context, name) for name in group.list_commands(context)}
    return {name: sorted(_options(command)) for name, command in (commands | {"": group}).items()}


def _options(command):
    arguments = [param for param in command.params if isinstance(param, click.Argument)]
    yield f"{sum(param.required for param in arguments)} required arguments"
    yield from (f"argument {number}" for number, _ in enumerate(arguments, 1))
    for param in set(command.params) - set(arguments):
        for flag in param.opts + param.secondary_opts:
            yield flag if param.is_flag else f"{flag} VALUE" + "..." * param.multiple
            yield from (f"{flag} {choice}" for choice in getattr(param.type, "choices", ()))


def python_names():
    modules = map(importlib.import_module, ("hipify", "hipify.compat.torch"))
    return {
        f"{each.__name__}.{name}": _shape(getattr(each, name)) for each in modules for name in each.__all__
    }


def _shape(value):
    if inspect.isfunction(value):
        return {"kind": "function", "parameters": _parameters(value)}
    members = sorted(name for name in vars(value) if not name.startswith("_"))
    if issubclass(value, Exception | Enum):
        return {"kind": value.__base__.__name__, "parameters": [], "members": members}
    kind = "named tuple" if issubclass(value, tuple) and hasattr(value, "_fields") else "class"
    members += [field.name for field in fields(value)] if is_dataclass(value) else []
    return {"kind": kind, "parameters": _parameters(value), "members": members}


def _parameters(function):
    parameters = inspect.signature(function).parameters.values()
    return [[each.kind.name, str(each.replace(annotation=each.empty))] for each in parameters]


def cmake_functions(package):
    text = "".join(path.read_text() for path in sorted(Path(package).glob("*.cmake")))
    keywords = " ".join(re.findall(r"(?s)cmake_parse_arguments\((.*?)\)", text))
    return {
        "functions": sorted(re.findall(r"(?m)^(?:function|macro)\(([a-z]\w*)", text)),
        "keywords": sorted(set(re.findall(r'(?<=[";])[A-Z]\w+', keywords))),
        "files": [
            name for name in ("HipifyConfig.cmake", "HipifyTorch.cmake") if Path(package, name).exists()
        ],
    }


def json_fields(value, path=""):
    """The path and the type of every value that is not null."""
    if isinstance(value, dict):
        return {found for key, item in value.items() for found in json_fields(item, f"{path}.{key}")}
    if isinstance(value, list):
        return {found for item in value for found in json_fields(item, f"{path}[]")}
    return set() if value is None else {f"{path}: {type(value).__name__}"}
