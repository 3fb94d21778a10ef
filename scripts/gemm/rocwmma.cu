#include <rocwmma/rocwmma.hpp>

#define LANES WAVEFRONT
using namespace rocwmma;

#include "fragments.h"
