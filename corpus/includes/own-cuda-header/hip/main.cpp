#include "cuda.h"

int main() { return !has_gpu(); }
