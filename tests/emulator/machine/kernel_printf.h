// Formats what a kernel gave to printf.
#pragma once
#include <vector>

#include "machine/numbers.h"

namespace emulator {

// The message is a word that chooses the stream, the format, and the arguments. A number takes one word, and a
// string as many as it fills. Returns the count of characters printed.
int print_message(const std::vector<u64>& message);

}  // namespace emulator
