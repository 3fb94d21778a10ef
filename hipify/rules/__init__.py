"""The rules. A file in one of these folders is found by itself; see docs/architecture.md."""

from hipify.rules.rule import forward, reverse, survey
from hipify.rules.unit import Unit

__all__ = ["Unit", "forward", "reverse", "survey"]
