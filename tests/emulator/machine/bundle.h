// Clang's offload bundles, which hold one code object for each GPU.
#pragma once
#include <string>
#include <string_view>
#include <vector>

#include "machine/numbers.h"

namespace emulator {

constexpr std::string_view BUNDLE_MAGIC = "__CLANG_OFFLOAD_BUNDLE__", COMPRESSED_BUNDLE_MAGIC = "CCOB";

struct CodeObject {
  std::string gpu;  // without features: "gfx90a"
  std::string_view elf;
};

class Bundle {
 public:
  // A bare code object is a bundle of one. Anything else that is no bundle is an empty one.
  explicit Bundle(const void* image);
  Bundle(const Bundle&) = delete;

  std::vector<CodeObject> objects;

 private:
  std::string decompressed_;
};

}  // namespace emulator
