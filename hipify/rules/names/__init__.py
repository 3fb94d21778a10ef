"""CUDA's identifiers, renamed by the tables."""
