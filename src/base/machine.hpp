// What this process may use: cores, memory and vector instructions.
#pragma once

#include <string_view>
#include <vector>

namespace wc {

/// `portable` is what the compiler may assume anyway: NEON on 64-bit Arm, plain C++ elsewhere.
enum class Simd { portable, avx2, avx512 };

/// The targets that this processor runs, the widest last.
std::vector<Simd> supported_simd();
/// The widest supported target, or the one that the variable WAYCOUNT_SIMD names.
Simd default_simd();
std::string_view name_of(Simd simd);

struct Extension {
  std::string_view name;
  bool is_present = false;
};
/// The instruction sets that Highway lets the compiler use for a target. None for the portable one.
std::vector<Extension> extensions_for(Simd simd);

/// Honours the affinity mask and the cgroup's CPU quota.
int usable_cores();
/// How many threads may run at once under `ulimit -v`, which counts their stacks and heaps.
int threads_with_room();
bool address_space_is_limited();

/// In bytes, within what the cgroups and `ulimit` leave.
struct MemoryRoom {
  /// Most of the free memory.
  double default_cap = 0;
  /// All of it, and the free swap.
  double highest_cap = 0;
};
MemoryRoom memory_room();
/// The least of free memory, what the cgroups leave and what `ulimit` leaves, in bytes.
double usable_memory();

}  // namespace wc
