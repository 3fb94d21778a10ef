"""Take off the mark that lets a function of the project win over one of HIP's.

Before: float HIPIFY_PREFERRED max(float a, float b);
After: float max(
"""

from __future__ import annotations

from hipify.rewrite import Unit, reverse
from hipify.rewrite.preferring import PREFERRED
from hipify.rewrite.small_edits import unmark


@reverse(PREFERRED)
def unprefer(unit: Unit) -> None:
    unmark(unit, PREFERRED)
