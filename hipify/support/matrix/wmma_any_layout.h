// No code around this file can tell which lane holds which element of a fragment, so wmma.h is free to choose.
#ifndef HIPIFY_WMMA_ANY_LAYOUT_H
#define HIPIFY_WMMA_ANY_LAYOUT_H
#endif
