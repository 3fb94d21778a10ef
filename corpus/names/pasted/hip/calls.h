#pragma once
#define RUNTIME(name) hip##name
#define DIRECTION(way) hipMemcpy##way
#define JOIN(a, b) a##b
