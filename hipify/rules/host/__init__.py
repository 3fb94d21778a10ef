"""Calls and types of the runtime and the driver."""
