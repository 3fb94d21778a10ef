"""Keep 32-lane warps right on any wavefront."""
