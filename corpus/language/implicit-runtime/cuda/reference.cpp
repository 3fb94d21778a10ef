#include "pixel.h"

float brightness(const Pixel* pixel) { return pixel->x + pixel->y; }
