"""What C++ rules are written with; see docs/architecture.md."""

from hipify.rewrite.declaring import Phase, forward, reverse, survey
from hipify.rewrite.unit import Unit

__all__ = ["Phase", "Unit", "forward", "reverse", "survey"]
