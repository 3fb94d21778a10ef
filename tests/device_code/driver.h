// Runs every probe on every row of standard input, and writes the results, probe by probe.
// nvcc makes it run them on the GPU. After translation they run on the CPU.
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

#ifdef __NVCC__
#define PROBE __device__
#define SHARED_CELL(name) __shared__ Cell name##s[32]; Word* name = name##s[threadIdx.x].word
#else
#define PROBE
#define SHARED_CELL(name) alignas(32) Word name[4]
#endif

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

#ifdef __NVCC__
__global__ void run(const Probe* probes, const Row* rows, Cell* cells, Word* results) {
  const size_t row = blockIdx.x * 32 + threadIdx.x, place = blockIdx.y * gridDim.x * 32 + row;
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
  run<<<dim3(rows.size() / 32, Count), 32>>>((Probe*)table, (Row*)in, (Cell*)cells, (Word*)out);
  cudaMemcpy(results.data(), out, results.size() * sizeof(Word), cudaMemcpyDeviceToHost);
  if (cudaError_t error = cudaGetLastError()) return fprintf(stderr, "%s\n", cudaGetErrorString(error)), 1;
  return fwrite(results.data(), sizeof(Word), results.size(), stdout) != results.size();
}
#elif defined(WAVEFRONT)
// Two warps at a time, in the simulation of tests/warps.
template <size_t Count>
int run_all(Probe (&probes)[Count]) {
  static const std::vector<Row> rows = read_rows();
  static Probe* probe;
  static size_t first;
  static Word results[64];
  for (probe = probes; probe < probes + Count; ++probe)
    for (first = 0; first < rows.size(); first += 64) {
      simulate(64, WAVEFRONT, [] { results[threadIdx.x] = (*probe)(rows[first + threadIdx.x], nullptr); });
      fwrite(results, sizeof results, 1, stdout);
    }
  return 0;
}
#else
template <size_t Count>
int run_all(Probe (&probes)[Count]) {
  const std::vector<Row> rows = read_rows();
  for (Probe probe : probes)
    for (const Row& row : rows) {
      Cell cell;
      const Word result = probe(row, &cell);
      fwrite(&result, sizeof result, 1, stdout);
    }
  return 0;
}
#endif
