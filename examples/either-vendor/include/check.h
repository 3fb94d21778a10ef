#pragma once

#include <cstdio>
#include <cstdlib>

// The runtime, cuBLAS and NCCL all return 0 for success.
#define CHECK(call)                                                                   \
  do {                                                                                \
    if (int status = static_cast<int>(call)) {                                        \
      std::fprintf(stderr, "%s:%d: failed with %d\n", __FILE__, __LINE__, status);    \
      std::exit(1);                                                                   \
    }                                                                                 \
  } while (0)
