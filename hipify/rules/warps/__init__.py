"""Keep 32-lane warps and cooperative groups right on any wavefront."""
