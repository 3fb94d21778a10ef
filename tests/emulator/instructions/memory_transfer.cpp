// Loads and stores.
#include "instructions/addressing.h"
#include "instructions/opcodes.h"
#include "machine/memory.h"

namespace emulator {
namespace {

// Moves each active lane's data between its place and the registers that start at `words`.
using Move = void (*)(u8* const* places, u32* words, u64 exec);

template <class Action>
void for_active_lanes(u64 exec, Action action) {
  if (exec != low_bits(64) && exec != low_bits(32)) return for_each_lane(exec, action);
  for (int first = 0; first < (exec >> 32 ? 64 : 32); first += 8)
    for (int lane = first; lane < first + 8; ++lane) action(lane);
}

template <int count>
void load_words(u8* const* places, u32* words, u64 exec) {
  for_active_lanes(exec, [=](int lane) {
    const u8* place = places[lane];
    for (int k = 0; k < count; ++k) words[k * MOST_LANES + lane] = read_at<u32>(place + 4 * k);
  });
}

template <int count>
void store_words(u8* const* places, u32* words, u64 exec) {
  for_active_lanes(exec, [=](int lane) {
    u8* place = places[lane];
    for (int k = 0; k < count; ++k) write_at(place + 4 * k, words[k * MOST_LANES + lane]);
  });
}

template <class T>
void load_extended(u8* const* places, u32* words, u64 exec) {
  for_each_lane(exec, [=](int lane) { words[lane] = read_at<T>(places[lane]); });
}

template <class T, int first_bit>
void load_half(u8* const* places, u32* words, u64 exec) {
  for_each_lane(exec, [=](int lane) {
    words[lane] = (words[lane] & ~(0xffffu << first_bit)) | u32(u16(read_at<T>(places[lane]))) << first_bit;
  });
}

template <class T, int first_bit>
void store_part(u8* const* places, u32* words, u64 exec) {
  for_each_lane(exec, [=](int lane) { write_at(places[lane], T(words[lane] >> first_bit)); });
}

struct Row {
  const char* names;  // after global_, flat_, scratch_ or buffer_
  const char* shared_names;
  u32 bytes;
  Move move;
};

constexpr Row LOADS[] = {
    {"load_ubyte load_u8", "ds_read_u8 ds_load_u8", 1, load_extended<u8>},
    {"load_sbyte load_i8", "ds_read_i8 ds_load_i8", 1, load_extended<i8>},
    {"load_ushort load_u16", "ds_read_u16 ds_load_u16", 2, load_extended<u16>},
    {"load_sshort load_i16", "ds_read_i16 ds_load_i16", 2, load_extended<i16>},
    {"load_dword load_b32", "ds_read_b32 ds_load_b32", 4, load_words<1>},
    {"load_dwordx2 load_b64", "ds_read_b64 ds_load_b64", 8, load_words<2>},
    {"load_dwordx3 load_b96", "ds_read_b96 ds_load_b96", 12, load_words<3>},
    {"load_dwordx4 load_b128", "ds_read_b128 ds_load_b128", 16, load_words<4>},
    {"load_ubyte_d16 load_d16_u8", "ds_read_u8_d16 ds_load_u8_d16", 1, load_half<u8, 0>},
    {"load_sbyte_d16 load_d16_i8", "ds_read_i8_d16 ds_load_i8_d16", 1, load_half<i8, 0>},
    {"load_short_d16 load_d16_b16", "ds_read_u16_d16 ds_load_u16_d16", 2, load_half<u16, 0>},
    {"load_ubyte_d16_hi load_d16_hi_u8", "ds_read_u8_d16_hi ds_load_u8_d16_hi", 1, load_half<u8, 16>},
    {"load_sbyte_d16_hi load_d16_hi_i8", "ds_read_i8_d16_hi ds_load_i8_d16_hi", 1, load_half<i8, 16>},
    {"load_short_d16_hi load_d16_hi_b16", "ds_read_u16_d16_hi ds_load_u16_d16_hi", 2, load_half<u16, 16>},
};

constexpr Row STORES[] = {
    {"store_byte store_b8", "ds_write_b8 ds_store_b8", 1, store_part<u8, 0>},
    {"store_short store_b16", "ds_write_b16 ds_store_b16", 2, store_part<u16, 0>},
    {"store_dword store_b32", "ds_write_b32 ds_store_b32", 4, store_words<1>},
    {"store_dwordx2 store_b64", "ds_write_b64 ds_store_b64", 8, store_words<2>},
    {"store_dwordx3 store_b96", "ds_write_b96 ds_store_b96", 12, store_words<3>},
    {"store_dwordx4 store_b128", "ds_write_b128 ds_store_b128", 16, store_words<4>},
    {"store_byte_d16_hi store_d16_hi_b8", "ds_write_b8_d16_hi ds_store_b8_d16_hi", 1, store_part<u8, 16>},
    {"store_short_d16_hi store_d16_hi_b16", "ds_write_b16_d16_hi ds_store_b16_d16_hi", 2, store_part<u16, 16>},
};

const Operation* transfer(Statement& statement, const Row& row, Space space, bool data_comes_first) {
  u16 data = data_comes_first ? statement.take_vector_register() : 0;
  Addressing addressing(statement, space, row.bytes);
  if (!data_comes_first) data = statement.take_vector_register();
  addressing.take_rest(statement);
  return operation([addressing, data, move = row.move](Wave& wave) {
    u8* places[MOST_LANES];
    addressing.locate(wave, places);
    move(places, wave.v[data], wave.exec());
  });
}

void define_transfer(const Row& row, bool loads) {
  const auto in = [&](Space space) {
    return [&row, space, loads](Statement& statement) {
      return transfer(statement, row, space, loads || space == Space::buffer);
    };
  };
  define(row.names, in(Space::global), "global_");
  define(row.names, in(Space::flat), "flat_");
  define(row.names, in(Space::scratch), "scratch_");
  define(row.names, in(Space::buffer), "buffer_");
  define(row.shared_names, in(Space::shared));
}

__attribute__((constructor)) void define_transfers() {
  for (const Row& row : LOADS) define_transfer(row, true);
  for (const Row& row : STORES) define_transfer(row, false);
}

// Two places in shared memory at once. Their offsets count strides of so many elements.
struct PairRow {
  const char* names;
  bool loads;
  u32 bytes, stride;
  Move move;

  const Operation* decode(Statement& statement) const {
    const u16 result = loads ? statement.take_vector_register() : 0;
    Addressing first(statement, Space::shared, bytes), second = first;
    const u16 first_data = loads ? result : statement.take_vector_register();
    const u16 second_data = loads ? result + bytes / 4 : statement.take_vector_register();
    first.offset = statement.take_number("offset0", 0) * stride * bytes;
    second.offset = statement.take_number("offset1", 0) * stride * bytes;
    return operation([=, move = move](Wave& wave) {
      u8* places[2][MOST_LANES];
      first.locate(wave, places[0]);
      second.locate(wave, places[1]);
      move(places[0], wave.v[first_data], wave.exec());
      move(places[1], wave.v[second_data], wave.exec());
    });
  }
};

constexpr PairRow PAIRS[] = {
    {"ds_read2_b32 ds_load_2addr_b32", true, 4, 1, load_words<1>},
    {"ds_read2_b64 ds_load_2addr_b64", true, 8, 1, load_words<2>},
    {"ds_read2st64_b32 ds_load_2addr_stride64_b32", true, 4, 64, load_words<1>},
    {"ds_read2st64_b64 ds_load_2addr_stride64_b64", true, 8, 64, load_words<2>},
    {"ds_write2_b32 ds_store_2addr_b32", false, 4, 1, store_words<1>},
    {"ds_write2_b64 ds_store_2addr_b64", false, 8, 1, store_words<2>},
    {"ds_write2st64_b32 ds_store_2addr_stride64_b32", false, 4, 64, store_words<1>},
    {"ds_write2st64_b64 ds_store_2addr_stride64_b64", false, 8, 64, store_words<2>},
};
const Table pair_table(PAIRS);

// The hardware drops the two low bits of the address.
template <int words>
const Operation* load_scalars(Statement& statement) {
  const u16 result = statement.take_scalar_result();
  const ScalarSource base = statement.take_scalar_source(type_of<u64>),
                     index = statement.take_scalar_source(type_of<u32>);
  const i64 offset = statement.take_number("offset", 0) + i32(index.constant);
  ignore_cache_policy(statement);
  return operation([=](Wave& wave) {
    const u64 address = base.read<u64>(wave) + wave.s[index.reg] + offset;
    std::memcpy(&wave.s[result], global_memory_at(address & ~3ull), 4 * words);
  });
}

constexpr SpecialRow SCALAR_LOADS[] = {
    {"s_load_dword s_load_b32", load_scalars<1>},      {"s_load_dwordx2 s_load_b64", load_scalars<2>},
    {"s_load_dwordx4 s_load_b128", load_scalars<4>},   {"s_load_dwordx8 s_load_b256", load_scalars<8>},
    {"s_load_dwordx16 s_load_b512", load_scalars<16>},
};
const Table scalar_table(SCALAR_LOADS);

}  // namespace
}  // namespace emulator
