"""Atomics, intrinsics and inline PTX."""
