// A lambda cannot capture the members of an anonymous union, so PTX statements stay in their function.
#ifndef HIPIFY_PTX_IN_PLACE_H
#define HIPIFY_PTX_IN_PLACE_H

#include "ptx.h"

#undef HIPIFY_PTX_APART
#define HIPIFY_PTX_APART(...) __VA_ARGS__

#endif
