#include <mma.h>

#define LANES 32
using namespace nvcuda::wmma;

#include "fragments.h"
