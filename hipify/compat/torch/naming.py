"""PyTorch's names for translated files. Builds predict them, so they are kept to the letter."""

from __future__ import annotations

import os

# In PyTorch's own tree, files here are rewritten where they are.
_IN_PLACE = ("torch/", "third_party/nvfuser/", "tools/autograd/templates/")


def get_hip_file_path(rel_filepath: str, is_pytorch_extension: bool = False) -> str:
    """The relative path of a file's translation."""
    if os.path.isabs(rel_filepath):
        raise AssertionError(f"{rel_filepath}: the path has to be relative")
    if not is_pytorch_extension and rel_filepath.startswith(_IN_PLACE):
        return rel_filepath
    folder, name = os.path.split(rel_filepath)
    stem, extension = os.path.splitext(name)
    new_folder = _respelled(folder)
    new_stem = _respelled(stem, keep_thc=new_folder == "caffe2/core")
    new_extension = ".hip" if extension == ".cu" else extension
    if new_folder == folder and not is_pytorch_extension:
        new_folder = os.path.join(folder, "hip")
    elif (new_folder, new_stem, new_extension) == (folder, stem, extension):
        new_stem += "_hip"
    return os.path.join(new_folder, new_stem + new_extension)


def _respelled(text: str, keep_thc: bool = False) -> str:
    text = text.replace("cuda", "hip").replace("CUDA", "HIP")
    return text if keep_thc else text.replace("THC", "THH")
