// Runs every probe on every row of standard input, and writes the results, probe by probe.
// As it is, it runs on an NVIDIA GPU. Its translation runs in the emulator.
#include <stdint.h>
#include <stdio.h>
#include <string.h>

#include <type_traits>
#include <vector>

typedef unsigned long long Word;

// Integers, small counts, floats, doubles, pairs of halves, pairs of bfloat16, and floats between -3 and 3.
struct Row {
  Word i[4], n[2], f[3], d[3], h[3], b[3], m[2];
};

struct alignas(32) Cell {
  Word word[4];
};

// Two warps, which share a wavefront of 64 lanes.
constexpr unsigned THREADS = 64;

#define PROBE __device__
#define SHARED_CELL(name) __shared__ Cell name##s[THREADS]; Word* name = name##s[threadIdx.x].word

typedef Word (*Probe)(const Row& in, Cell* cell);

template <class T>
PROBE T as(Word bits) {
  T value;
  memcpy((void*)&value, &bits, sizeof value);
  return value;
}

// Integers are widened as numbers, so that a result's signedness shows.
template <class T>
PROBE Word word(T value) {
  Word bits = 0;
  memcpy(&bits, &value, sizeof value);
  if constexpr (std::is_integral<T>::value) bits = Word(value);
  return bits;
}

inline PROBE Word mixed(Word a, Word b) { return a * 0x9e3779b1 + b; }

inline std::vector<Row> read_rows() {
  std::vector<Row> rows;
  for (Row row; fread(&row, sizeof row, 1, stdin) == 1;) rows.push_back(row);
  return rows;
}

__global__ void run(const Probe* probes, const Row* rows, Cell* cells, Word* results) {
  const size_t row = blockIdx.x * THREADS + threadIdx.x, place = blockIdx.y * gridDim.x * THREADS + row;
  results[place] = probes[blockIdx.y](rows[row], cells + place);
}

template <size_t Count>
int run_all(Probe (&probes)[Count]) {
  const std::vector<Row> rows = read_rows();
  std::vector<Word> results(Count * rows.size());
  void *table, *in, *cells, *out;
  cudaGetSymbolAddress(&table, probes);
  cudaMalloc(&in, rows.size() * sizeof(Row));
  cudaMalloc(&cells, results.size() * sizeof(Cell));
  cudaMalloc(&out, results.size() * sizeof(Word));
  cudaMemcpy(in, rows.data(), rows.size() * sizeof(Row), cudaMemcpyHostToDevice);
  run<<<dim3(rows.size() / THREADS, Count), THREADS>>>((Probe*)table, (Row*)in, (Cell*)cells, (Word*)out);
  cudaMemcpy(results.data(), out, results.size() * sizeof(Word), cudaMemcpyDeviceToHost);
  if (cudaError_t error = cudaGetLastError()) return fprintf(stderr, "%s\n", cudaGetErrorString(error)), 1;
  return fwrite(results.data(), sizeof(Word), results.size(), stdout) != results.size();
}
