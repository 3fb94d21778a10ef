"""Device intrinsics, half and bfloat16."""
