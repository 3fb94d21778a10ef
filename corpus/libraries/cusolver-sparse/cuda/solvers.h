#pragma once
#include <cusolverSp.h>

extern cusolverSpHandle_t solver;
