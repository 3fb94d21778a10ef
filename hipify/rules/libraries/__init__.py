"""Where ROCm's libraries differ from CUDA's beyond names."""
