"""Turn a CUDA project, sources and CMake, into one that builds for AMD GPUs."""

__version__ = "0.1.0"
