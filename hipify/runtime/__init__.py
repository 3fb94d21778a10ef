"""Shipped data: the support headers and the CMake files."""
