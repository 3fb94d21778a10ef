#pragma once
#include <hipsolver/hipsolver.h>

extern hipsolverSpHandle_t solver;
