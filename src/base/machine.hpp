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

/// Honours the affinity mask and the cgroup's CPU quota.
int usable_cores();
/// The least of free memory, the cgroup's limit and the address-space limit, in bytes.
double usable_memory();

}  // namespace wc
