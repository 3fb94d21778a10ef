"""Tests of the compiler and the toolkit, include guards, and pasted names."""
