"""Included paths, and what a file needs at its top."""
