"""Atomic functions."""
