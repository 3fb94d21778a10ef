"""Atomics, device intrinsics and inline PTX."""
