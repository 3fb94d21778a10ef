// The matrix cores: MFMA on CDNA and WMMA on RDNA. Layouts and cycles are those of AMD's matrix instruction calculator.
// They read and write every lane, active or not.
#include <cmath>

#include "instructions/opcodes.h"
#include "machine/counters.h"

namespace emulator {
namespace {

enum class Format { f16, bf16, f32, i8 };

constexpr int bits_in(Format format) { return format == Format::f32 ? 32 : format == Format::i8 ? 8 : 16; }

// An element's lane, and its index among that lane's elements.
struct Place {
  int lane, index;
};

struct Factor {
  u16 reg;
  Format format;
  bool is_signed = true, flushes = false;

  f64 at(const Wave& wave, Place place) const {
    const int bits = bits_in(format), first = place.index * bits;
    const u32 held = bit_field(wave.v[reg + first / 32][place.lane], first % 32, bits);
    if (format == Format::i8) return is_signed ? i8(held) : int(held);
    const f32 value = format == Format::f16 ? f32(as<f16>(u16(held))) : as<f32>(held << (32 - bits));
    return flushes && std::fabs(value) < (format == Format::f16 ? 0x1p-14f : 0x1p-126f) ? 0 : value;
  }
};

// D = A * B + C for each block. `Layout` has the places of a block's elements.
template <class Layout>
const Operation* multiply(Statement& statement, Layout layout, u16 d, Factor a, Factor b, int cycles) {
  const Operand c = statement.take_operand();
  const bool is_real = a.format != Format::i8;
  const ScalarSource constant(c, is_real ? type_of<f32> : type_of<i32>);
  const bool clamps = !is_real && statement.take_modifier("clamp");
  if (c.negate || c.absolute) statement.refuse("a modifier of C");
  return operation([=](Wave& wave) {
    const int size = layout.size, depth = layout.depth;
    u32 sums[16][MOST_LANES];
    for (int block = 0; block < layout.blocks; ++block) {
      f64 rows[32][32], columns[32][32];
      for (int k = 0; k < depth; ++k) {
        for (int i = 0; i < layout.rows; ++i) rows[i][k] = a.at(wave, layout.in_a(block, i, k));
        for (int j = 0; j < size; ++j) columns[j][k] = b.at(wave, layout.in_b(block, j, k));
      }
      for (int i = 0; i < layout.rows; ++i)
        for (int j = 0; j < size; ++j) {
          const auto [lane, index] = layout.in_d(block, i, j);
          const u32 old = c.is_vector() ? wave.v[c.reg + index][lane] : constant.read<u32>(wave);
          f64 sum = is_real ? f64(as<f32>(old)) : i32(old);
          for (int k = 0; k < depth; ++k) sum += rows[i][k] * columns[j][k];
          if (a.flushes && std::fabs(sum) < 0x1p-126) sum = 0;
          if (clamps) sum = std::fmin(std::fmax(sum, INT32_MIN), INT32_MAX);
          sums[index][lane] = is_real ? as<u32>(f32(sum)) : u32(i64(sum));
        }
    }
    for (int index = 0; index < layout.blocks * layout.rows * size / wave.lanes; ++index)
      std::memcpy(wave.v[d + index], sums[index], wave.lanes * sizeof(u32));
    counted.matrix_cycles += cycles;
  });
}

struct MfmaLayout {
  int size, depth, blocks;
  int rows = size;
  // Each run of 2 ** cbsz blocks takes the A of its block number abid.
  int cbsz = 0, abid = 0;

  Place in_a(int block, int i, int k) const { return in_b((block >> cbsz << cbsz) + abid, i, k); }

  Place in_b(int block, int j, int k) const {
    const int per_lane = blocks * size * depth / 64;
    return {j + size * (block + blocks * (k / per_lane)), k % per_lane};
  }

  // Rows go in fours, first across the lanes and then across the registers.
  Place in_d(int block, int i, int j) const {
    const int four = (block * size + i) / 4, across = 64 / size;
    return {j + size * (four % across), i % 4 + 4 * (four / across)};
  }
};

struct MfmaRow {
  const char* names;
  Format format;
  MfmaLayout shape;
  int cycles_on_gfx90a, cycles_on_gfx942;

  const Operation* decode(Statement& statement) const {
    const bool is_gfx90a = statement.gpu.family == Family::cdna2;
    // gfx90a takes subnormal numbers for zero in its products of 16 bits.
    const bool flushes = is_gfx90a && bits_in(format) == 16;
    const u16 d = statement.take_vector_register();
    const Factor a{statement.take_vector_register(), format, true, flushes};
    const Factor b{statement.take_vector_register(), format, true, flushes};
    MfmaLayout layout = shape;
    layout.cbsz = statement.take_number("cbsz", 0);
    layout.abid = statement.take_number("abid", 0);
    if (1 << layout.cbsz > layout.blocks || layout.abid >> layout.cbsz) statement.refuse("a broadcast beyond its blocks");
    return multiply(statement, layout, d, a, b, is_gfx90a ? cycles_on_gfx90a : cycles_on_gfx942);
  }
};

constexpr MfmaRow MFMA_ROWS[] = {
    {"v_mfma_f32_4x4x4f16 v_mfma_f32_4x4x4_16b_f16", Format::f16, {4, 4, 16}, 8, 8},
    {"v_mfma_f32_16x16x16f16 v_mfma_f32_16x16x16_f16", Format::f16, {16, 16, 1}, 32, 16},
    {"v_mfma_f32_32x32x8f16 v_mfma_f32_32x32x8_f16", Format::f16, {32, 8, 1}, 64, 32},
    {"v_mfma_f32_4x4x4bf16_1k v_mfma_f32_4x4x4_16b_bf16", Format::bf16, {4, 4, 16}, 8, 8},
    {"v_mfma_f32_16x16x16bf16_1k v_mfma_f32_16x16x16_bf16", Format::bf16, {16, 16, 1}, 32, 16},
    {"v_mfma_f32_32x32x8bf16_1k v_mfma_f32_32x32x8_bf16", Format::bf16, {32, 8, 1}, 64, 32},
    {"v_mfma_f32_4x4x1f32 v_mfma_f32_4x4x1_16b_f32", Format::f32, {4, 1, 16}, 8, 8},
    {"v_mfma_f32_16x16x4f32 v_mfma_f32_16x16x4_f32", Format::f32, {16, 4, 1}, 32, 32},
    {"v_mfma_i32_4x4x4i8 v_mfma_i32_4x4x4_16b_i8", Format::i8, {4, 4, 16}, 8, 8},
    {"v_mfma_i32_16x16x16i8", Format::i8, {16, 16, 1}, 32, 0},
    {"v_mfma_i32_16x16x32_i8", Format::i8, {16, 32, 1}, 0, 16},
};
const Table mfma_table(MFMA_ROWS);

// The instruction set asks for the same operands in both halves of the wavefront. rocWMMA gives the second half
// another order along k, so each half is a block here, which computes every other row from its own lanes.
struct WmmaLayout {
  static constexpr int rows = 8, size = 16, depth = 16, blocks = 2;

  Place in_a(int half, int i, int k) const { return in_b(half, 2 * i + half, k); }
  Place in_b(int half, int j, int k) const { return {16 * half + j, k}; }
  Place in_d(int half, int i, int j) const { return {16 * half + j, i}; }
};

struct WmmaRow {
  const char* names;
  Format format;

  const Operation* decode(Statement& statement) const {
    const u32 signs = format == Format::i8 ? statement.take_bits("neg_lo", 0) : 0;
    const u16 d = statement.take_vector_register();
    const Factor a{statement.take_vector_register(), format, bit(signs, 0)};
    const Factor b{statement.take_vector_register(), format, bit(signs, 1)};
    return multiply(statement, WmmaLayout(), d, a, b, 32);
  }
};

constexpr WmmaRow WMMA_ROWS[] = {
    {"v_wmma_f32_16x16x16_f16", Format::f16},
    {"v_wmma_f32_16x16x16_bf16", Format::bf16},
    {"v_wmma_i32_16x16x16_iu8", Format::i8},
};
const Table wmma_table(WMMA_ROWS);

}  // namespace
}  // namespace emulator
