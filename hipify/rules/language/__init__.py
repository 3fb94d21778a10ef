"""Where HIP's C++ and its host API differ from nvcc's."""
