// Products on the matrix cores of gfx90a, gfx942 and gfx950, whose wavefronts hold two warps.
//
// Of their instructions, only the 4 x 4 ones keep the warps apart: each lane adds the products of its own line with
// the four lines that some quad holds. They ignore the mask of active lanes, and would overwrite the registers of a
// warp that waits in another branch. The compiler knows nothing of that, so they stand in assembly.
#ifndef HIPIFY_MATRIX_CDNA_H
#define HIPIFY_MATRIX_CDNA_H

#include "matrix_cores.h"

#ifdef HIPIFY_CDNA_CORES
namespace hipify {
namespace matrix {
namespace cores {

template <> struct Take<f16> : std::true_type {};
template <> struct Take<bf16> : std::true_type {};
template <> struct Take<tf32> : std::true_type {};
template <> struct Take<s8> : std::true_type {};

typedef Vector<uint32_t, 2> Words;
typedef Vector<float, 4> Floats;

// The hardware does not wait by itself. An instruction's operands have to be written 2 instructions before it, or
// 3 by a dot product, and its result can be used after 5. From gfx942 on, the next that adds to it waits for 2.
// Another lane can read a register 2 instructions after it is written. `s_nop n` counts as n + 1.
#define HIPIFY_MFMA_DONE "s_nop 4\n"
#ifdef __gfx90a__
#define HIPIFY_MFMA_GAP(nop)
#else
#define HIPIFY_MFMA_GAP(nop) "s_nop " #nop "\n"
#endif

// Each lane of a run of 2 ** run quads gets, in register 4 + i, the products of its own0 and own1 with shared0 and
// shared1 of lane i of the quad `first`, and those of own2 and own3 with the same of the quad `second`.
// The registers are fixed, since assembly cannot name the parts of an operand.
#define HIPIFY_MFMA_FOUR(opcode)                                                                \
  opcode " v[4:7], %[shared0], %[own0], 0 cbsz:%[run] abid:%[first]\n" HIPIFY_MFMA_GAP(1)       \
  opcode " v[4:7], %[shared1], %[own1], v[4:7] cbsz:%[run] abid:%[first]\n" HIPIFY_MFMA_GAP(1)  \
  opcode " v[4:7], %[shared0], %[own2], v[4:7] cbsz:%[run] abid:%[second]\n" HIPIFY_MFMA_GAP(1) \
  opcode " v[4:7], %[shared1], %[own3], v[4:7] cbsz:%[run] abid:%[second]\n" HIPIFY_MFMA_DONE

// The active warp takes what the other has in five registers, which leaves junk there, and makes that one active.
#define HIPIFY_MFMA_TAKE_THEIRS                            \
  "v_mbcnt_lo_u32_b32 %[lane], -1, 0\n"                    \
  "v_mbcnt_hi_u32_b32 %[lane], -1, %[lane]\n"              \
  "v_lshlrev_b32 %[lane], 2, %[lane]\n"                    \
  "s_not_b64 %[other], exec\n"                             \
  "s_mov_b64 exec, -1\n"                                   \
  "ds_bpermute_b32 %[t0], %[lane], %[t0] offset:128\n"     \
  "ds_bpermute_b32 %[t1], %[lane], %[t1] offset:128\n"     \
  "ds_bpermute_b32 %[t2], %[lane], %[t2] offset:128\n"     \
  "ds_bpermute_b32 %[t3], %[lane], %[t3] offset:128\n"     \
  "ds_bpermute_b32 %[lane], %[lane], %[lane] offset:128\n" \
  "s_waitcnt lgkmcnt(0)\n"                                 \
  "s_mov_b64 exec, %[other]\n"

// A warp that is alone makes room in the other's lanes, has it keep its v[4:7] there, and gives all back afterwards.
#define HIPIFY_MFMA_ANYWHERE(opcode)                                                        \
  "s_cmp_eq_u64 exec, -1\n"                                                                 \
  "s_cbranch_scc1 .Lhipify_whole%=\n"                                                       \
  "s_cbranch_execz .Lhipify_done%=\n"                                                       \
  HIPIFY_MFMA_TAKE_THEIRS                                                                   \
  "v_mov_b32 %[t0], v4\n v_mov_b32 %[t1], v5\n v_mov_b32 %[t2], v6\n v_mov_b32 %[t3], v7\n" \
  HIPIFY_MFMA_FOUR(opcode)                                                                  \
  "v_mov_b32 v4, %[t0]\n v_mov_b32 v5, %[t1]\n v_mov_b32 v6, %[t2]\n v_mov_b32 v7, %[t3]\n" \
  HIPIFY_MFMA_TAKE_THEIRS                                                                   \
  "s_branch .Lhipify_done%=\n"                                                              \
  ".Lhipify_whole%=:\n" HIPIFY_MFMA_FOUR(opcode) ".Lhipify_done%=:\n"

// Two ways to add v[4:7] to the sums. In the second, an even quad first trades its v5 and v7 for the next one's v4 and v6.
#define HIPIFY_MFMA_ADD_OWN(add) \
  add " %[s0], v4, %[s0]\n" add " %[s1], v5, %[s1]\n" add " %[s2], v6, %[s2]\n" add " %[s3], v7, %[s3]\n"
#define HIPIFY_MFMA_ADD_TRADED(add)                                                                           \
  add " %[s0], v4, %[s0] quad_perm:[0,1,2,3] bank_mask:5\n" add " %[s1], v4, %[s1] row_shl:4 bank_mask:5\n"   \
  add " %[s2], v6, %[s2] quad_perm:[0,1,2,3] bank_mask:5\n" add " %[s3], v6, %[s3] row_shl:4 bank_mask:5\n"   \
  add " %[s0], v5, %[s0] row_shr:4 bank_mask:10\n" add " %[s1], v5, %[s1] quad_perm:[0,1,2,3] bank_mask:10\n" \
  add " %[s2], v7, %[s2] row_shr:4 bank_mask:10\n" add " %[s3], v7, %[s3] quad_perm:[0,1,2,3] bank_mask:10\n"

// `shared` and `own` never come straight from a dot product: from a shuffle, or from before a branch.
#define HIPIFY_MFMA_DEFINE(name, Format, Operand, text)                                                                  \
  template <int Run, int First, int Second>                                                                              \
  HIPIFY_WARP_INLINE void name(Format, Format::Sum* sums, const Operand* shared, const Operand* own) {                   \
    uint32_t room[5];                                                                                                    \
    uint64_t other;                                                                                                      \
    __asm__(text "s_nop 1"                                                                                               \
            : [s0] "+v"(sums[0]), [s1] "+v"(sums[1]), [s2] "+v"(sums[2]), [s3] "+v"(sums[3]), [t0] "=&v"(room[0]),       \
              [t1] "=&v"(room[1]), [t2] "=&v"(room[2]), [t3] "=&v"(room[3]), [lane] "=&v"(room[4]), [other] "=&s"(other) \
            : [shared0] "v"(shared[0]), [shared1] "v"(shared[1]), [own0] "v"(own[0]), [own1] "v"(own[1]),                \
              [own2] "v"(own[2]), [own3] "v"(own[3]), [run] "n"(Run), [first] "n"(First), [second] "n"(Second)           \
            : "v4", "v5", "v6", "v7", "scc");                                                                            \
  }

// Eight instructions that add to the sums in place. It does nothing unless both warps are here.
#define HIPIFY_MFMA_PAIR(opcode, shared, own, quad)                               \
  opcode " %[left], %[" #shared "], %[" #own "], %[left] cbsz:2 abid:" #quad "\n" \
  opcode " %[right], %[" #shared "], %[" #own "], %[right] cbsz:2 abid:" #quad " + 1\n"
#define HIPIFY_MFMA_DEFINE_IN_PLACE(Format, opcode)                                                                  \
  HIPIFY_WARP_INLINE void add_if_whole(Format, Floats& left, Floats& right, const Words* shared, const Words* own) { \
    __asm__("s_cmp_eq_u64 exec, -1\n s_cbranch_scc0 .Lhipify_done%=\n s_nop 0\n"                                     \
            HIPIFY_MFMA_PAIR(opcode, shared0, own0, 0) HIPIFY_MFMA_GAP(0)                                            \
            HIPIFY_MFMA_PAIR(opcode, shared1, own1, 0) HIPIFY_MFMA_GAP(0)                                            \
            HIPIFY_MFMA_PAIR(opcode, shared0, own2, 2) HIPIFY_MFMA_GAP(0)                                            \
            HIPIFY_MFMA_PAIR(opcode, shared1, own3, 2) HIPIFY_MFMA_DONE ".Lhipify_done%=:"                           \
            : [left] "+&v"(left), [right] "+&v"(right)                                                               \
            : [shared0] "v"(shared[0]), [shared1] "v"(shared[1]), [own0] "v"(own[0]), [own1] "v"(own[1]),            \
              [own2] "v"(own[2]), [own3] "v"(own[3])                                                                 \
            : "scc");                                                                                                \
  }

#define HIPIFY_MFMA_FORMAT(Format, Operand, opcode, add) \
  HIPIFY_MFMA_DEFINE(add_traded, Format, Operand, HIPIFY_MFMA_ANYWHERE(opcode) HIPIFY_MFMA_ADD_TRADED(add))
#define HIPIFY_MFMA_HALVES(Format, opcode)                                                           \
  HIPIFY_MFMA_FORMAT(Format, Words, opcode, "v_add_f32") HIPIFY_MFMA_DEFINE_IN_PLACE(Format, opcode) \
  HIPIFY_MFMA_DEFINE(add_own, Format, Words, HIPIFY_MFMA_ANYWHERE(opcode) HIPIFY_MFMA_ADD_OWN("v_add_f32"))

HIPIFY_MFMA_HALVES(f16, "v_mfma_f32_4x4x4f16")
HIPIFY_MFMA_HALVES(bf16, "v_mfma_f32_4x4x4bf16_1k")
HIPIFY_MFMA_FORMAT(tf32, uint32_t, "v_mfma_f32_4x4x1f32", "v_add_f32")
HIPIFY_MFMA_FORMAT(s8, uint32_t, "v_mfma_i32_4x4x4i8", "v_add_u32")

// An instruction takes both steps of halves, and one step of the other formats.
template <int Steps, class Format, typename std::enable_if<Format::count == 2, int>::type = 0>
HIPIFY_WARP_INLINE void add_steps(Format, float* sums, const uint32_t (*rows)[2], const uint32_t (*columns)[4]) {
  const Words shared[] = {{rows[0][0], rows[1][0]}, {rows[0][1], rows[1][1]}};
  Words own[4];
#pragma unroll
  for (int i = 0; i < 4; ++i) own[i] = Words{columns[0][i], columns[1][i]};
  add_traded<1, 0, 1>(Format(), sums, shared, own);
}

template <int Steps, class Format, typename std::enable_if<Format::count != 2, int>::type = 0>
HIPIFY_WARP_INLINE void add_steps(Format, typename Format::Sum* sums, const uint32_t (*rows)[2], const uint32_t (*columns)[4]) {
#pragma unroll
  for (int step = 0; step < Steps; ++step) add_traded<1, 0, 1>(Format(), sums, rows[step], columns[step]);
}

template <class Format>
HIPIFY_WARP_INLINE uint32_t cut(Format, uint32_t word) { return word; }
HIPIFY_WARP_INLINE uint32_t cut(tf32, uint32_t word) { return scalar::bits_of(tf32::at(word, 0)); }

// Two quads share their four rows. Each lane takes one of its two columns, and trades half of its sums for the other's.
// What is done to an operand is the same for each product that it is in, so the compiler does it once.
template <class Format, int Blocks, int Steps>
HIPIFY_WARP_INLINE void add_product(typename Format::Sum* sums, const uint32_t* a, const uint32_t* b) {
  const unsigned with_row = (lane() & 0x1a) + lane() % 2 * 4 + quad() % 2, with_column = 8 * in_quad() + (lane() & 4);
  uint32_t rows[2][2] = {}, columns[2][4] = {};
#pragma unroll
  for (int step = 0; step < Steps; ++step) {
    uint32_t words[] = {cut(Format(), a[Blocks * step]), cut(Format(), a[Blocks * step + Blocks - 1])};
    trade<2>(words[0], words[1]);
#pragma unroll
    for (int i = 0; i < 2; ++i) rows[step][i] = from_lane(with_row, words[i]);
#pragma unroll
    for (int i = 0; i < 4; ++i) columns[step][i] = from_lane(with_column + (i % 2 * 2 + i / 2), cut(Format(), b[step]));
  }
  typename Format::Sum all[4] = {};
  __builtin_memcpy(all, sums, 2 * Blocks * sizeof *all);
  add_steps<Steps>(Format(), all, rows, columns);
  __builtin_memcpy(sums, all, 2 * Blocks * sizeof *all);
}

// Lane 16 * h + n holds the whole row n of A, and the half h of row n of the sums.
// Of each 16 lanes, 8 hold the first halves of their 8 columns of B, and 8 the second halves.
struct Tile {
  static constexpr int run = 8;
  static constexpr int elements(bool of_a) { return of_a ? 16 : 8; }

  static HIPIFY_WARP_INLINE Place in_accumulator(unsigned i) { return {lane() % 16, lane() / 16 * 8 + i}; }
  static HIPIFY_WARP_INLINE Place in_operand(bool of_a, unsigned i) {
    return of_a ? Place{lane() % 16, i} : Place{lane() / 16 * 8 + lane() % 8, (lane() & 8) + i % 8};
  }

  template <class Format>
  static HIPIFY_WARP_INLINE void add(float* sums, const uint32_t* a, const uint32_t* b) {
    const Words row[] = {{a[0], a[1]}, {a[2], a[3]}, {a[4], a[5]}, {a[6], a[7]}}, column[] = {{b[0], b[1]}, {b[2], b[3]}};
    if (__builtin_expect(wavefront::ballot(true) != ~0ull, false)) {
      add_own<2, 0, 2>(Format(), sums, column, row);
      add_own<2, 1, 3>(Format(), sums + 4, column, row);
    }
    Floats left = {sums[0], sums[1], sums[2], sums[3]}, right = {sums[4], sums[5], sums[6], sums[7]};
    add_if_whole(Format(), left, right, column, row);
#pragma unroll
    for (int i = 0; i < 4; ++i) sums[i] = left[i], sums[4 + i] = right[i];
  }
};

}  // namespace cores
}  // namespace matrix
}  // namespace hipify
#endif
#endif
