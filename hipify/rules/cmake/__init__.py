"""The rules for CMake files. `hipify.cmake` has what they share, and the meaning of each phase."""
