#include "instructions/dpp.h"

#include <cstdlib>

namespace emulator {
namespace {

constexpr int row_start(int lane) { return lane & ~15; }

struct Pattern {
  std::string_view name;
  int (*source_of)(int lane, int amount);
};

constexpr Pattern PATTERNS[] = {
    {"row_shl", [](int lane, int amount) { return lane % 16 + amount < 16 ? lane + amount : -1; }},
    {"row_shr", [](int lane, int amount) { return lane % 16 >= amount ? lane - amount : -1; }},
    {"row_ror", [](int lane, int amount) { return row_start(lane) | ((lane - amount) & 15); }},
    {"row_mirror", [](int lane, int) { return lane ^ 15; }},
    {"row_half_mirror", [](int lane, int) { return lane ^ 7; }},
    {"row_xmask", [](int lane, int amount) { return lane ^ amount; }},
    {"row_share", [](int lane, int amount) { return row_start(lane) | amount; }},
    {"row_newbcast", [](int lane, int amount) { return row_start(lane) | amount; }},
    {"row_bcast", [](int lane, int amount) { return amount == 15 ? row_start(lane) - 1
                                                    : lane >= 32 ? 31
                                                                 : -1; }},
    {"wave_shl", [](int lane, int) { return lane < 63 ? lane + 1 : -1; }},
    {"wave_shr", [](int lane, int) { return lane - 1; }},
    {"wave_rol", [](int lane, int) { return (lane + 1) & 63; }},
    {"wave_ror", [](int lane, int) { return (lane - 1) & 63; }},
};

bool take_pattern(Statement& statement, Dpp& dpp) {
  for (const Pattern& pattern : PATTERNS) {
    const auto amount = statement.take_modifier(pattern.name);
    if (!amount) continue;
    for (int lane = 0; lane < MOST_LANES; ++lane)
      dpp.source_of[lane] = pattern.source_of(lane, std::atoi(amount->data()));
    return true;
  }
  std::vector<int> group = statement.take_list("quad_perm");
  if (group.empty()) {
    group = statement.take_list("dpp8");
    dpp.missing_is_zero = true;
  }
  for (size_t lane = 0; !group.empty() && lane < MOST_LANES; ++lane)
    dpp.source_of[lane] = lane - lane % group.size() + group[lane % group.size()];
  return !group.empty();
}

bool has_source(const Dpp& dpp, int lane, u64 exec) {
  return dpp.source_of[lane] >= 0 && (dpp.reads_inactive || bit(exec, dpp.source_of[lane]));
}

}  // namespace

u64 Dpp::written(u64 exec) const {
  u64 mask = exec & enabled;
  if (!missing_is_zero) for_each_lane(mask, [&](int lane) { mask ^= u64(!has_source(*this, lane, exec)) << lane; });
  return mask;
}

void Dpp::permute(const u32* from, u32* to, u64 exec) const {
  for_each_lane(exec, [&](int lane) { to[lane] = has_source(*this, lane, exec) ? from[source_of[lane]] : 0; });
}

const Dpp* take_dpp(Statement& statement) {
  Dpp dpp{};
  if (!take_pattern(statement, dpp)) return nullptr;
  const u32 rows = statement.take_number("row_mask", 15), banks = statement.take_number("bank_mask", 15);
  for (int lane = 0; lane < MOST_LANES; ++lane)
    dpp.enabled |= u64(bit(rows, lane / 16) && bit(banks, lane / 4 % 4)) << lane;
  dpp.reads_inactive = statement.take_number("fi", 0);
  if (statement.take_modifier("bound_ctrl")) dpp.missing_is_zero = true;
  return new Dpp(dpp);
}

}  // namespace emulator
