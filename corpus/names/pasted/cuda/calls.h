#pragma once
#define RUNTIME(name) cuda##name
#define DIRECTION(way) cudaMemcpy##way
#define JOIN(a, b) a##b
