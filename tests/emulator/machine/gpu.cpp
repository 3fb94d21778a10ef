#include "machine/gpu.h"

#include <cstdlib>

#include "machine/bundle.h"

namespace emulator {
namespace {

constexpr Gpu GPUS[] = {
    {"gfx90a", Family::cdna2, 64},
    {"gfx942", Family::cdna3, 64},
    {"gfx1100", Family::rdna3, 32},
};

const Gpu* first_announced;
std::string& unknown_announced = *new std::string;

[[noreturn]] void stop_at_unknown(const char* name) {
  std::string known;
  for (const Gpu& gpu : GPUS) known += std::string(" ") + gpu.name;
  stop(Status::unsupported, "unsupported GPU: %s (the emulator has%s)", name, known.c_str());
}

const Gpu& choose() {
  if (const char* name = std::getenv("HIPIFY_EMULATOR_GPU"); name && *name) {
    if (!find_gpu(name)) stop_at_unknown(name);
    return *find_gpu(name);
  }
  if (first_announced) return *first_announced;
  if (!unknown_announced.empty()) stop_at_unknown(unknown_announced.c_str());
  return GPUS[0];
}

}  // namespace

const Gpu* find_gpu(std::string_view name) {
  for (const Gpu& gpu : GPUS)
    if (name == gpu.name) return &gpu;
  return nullptr;
}

void announce(const void* image) {
  if (first_announced) return;
  for (const CodeObject& object : Bundle(image).objects) {
    if ((first_announced = find_gpu(object.gpu))) return;
    unknown_announced = object.gpu;
  }
}

const Gpu& gpu() {
  static const Gpu& chosen = choose();
  return chosen;
}

}  // namespace emulator
