#include "base/machine.hpp"

#include <sys/resource.h>

#if defined(__x86_64__)
#include <cpuid.h>
#endif

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdlib>

#include "base/errors.hpp"
#include "base/operating_system.hpp"

namespace wc {
namespace {

// The rest is left to the allocator's slack, the stacks and the output.
constexpr double kShareForCap = 0.8;

// What `ulimit -v` and `ulimit -d` leave.
double free_address_space() {
  double least = INFINITY;
  for (const auto resource : {RLIMIT_AS, RLIMIT_DATA}) {
    rlimit limit{};
    if (getrlimit(resource, &limit) != 0 || limit.rlim_cur == RLIM_INFINITY) continue;
    const os::Mapped mapped = os::mapped_bytes();
    least = std::min(
        least, static_cast<double>(limit.rlim_cur) - (resource == RLIMIT_AS ? mapped.all : mapped.data));
  }
  return std::max(least, 0.0);
}

#if defined(__x86_64__)
// Clang 14's __builtin_cpu_supports does not know F16C. A virtual machine is slow to answer, so ask once.
bool has_f16c() {
  static const bool found = [] {
    unsigned eax = 0;
    unsigned ebx = 0;
    unsigned ecx = 0;
    unsigned edx = 0;
    return __get_cpuid(1, &eax, &ebx, &ecx, &edx) != 0 && (ecx & bit_F16C) != 0;
  }();
  return found;
}
#endif

Simd widest_simd() {
  const auto runs = [](Simd simd) {
    const std::vector<Extension> needed = extensions_for(simd);
    return !needed.empty() && std::ranges::all_of(needed, &Extension::is_present);
  };
  return runs(Simd::avx512) ? Simd::avx512 : runs(Simd::avx2) ? Simd::avx2 : Simd::portable;
}

}  // namespace

std::vector<Extension> extensions_for([[maybe_unused]] Simd simd) {
  std::vector<Extension> needed;
#if defined(__x86_64__)
// The builtin takes only a literal.
#define WAYCOUNT_EXTENSION(name) (Extension{name, __builtin_cpu_supports(name) != 0})
  if (simd >= Simd::avx2) {
    needed = {WAYCOUNT_EXTENSION("sse2"),   WAYCOUNT_EXTENSION("ssse3"),  WAYCOUNT_EXTENSION("sse4.1"),
              WAYCOUNT_EXTENSION("sse4.2"), WAYCOUNT_EXTENSION("pclmul"), WAYCOUNT_EXTENSION("aes"),
              WAYCOUNT_EXTENSION("avx"),    WAYCOUNT_EXTENSION("avx2"),   WAYCOUNT_EXTENSION("bmi"),
              WAYCOUNT_EXTENSION("bmi2"),   WAYCOUNT_EXTENSION("fma"),    Extension{"f16c", has_f16c()}};
  }
  if (simd >= Simd::avx512) {
    needed.insert(needed.end(), {WAYCOUNT_EXTENSION("avx512f"), WAYCOUNT_EXTENSION("avx512cd"),
                                 WAYCOUNT_EXTENSION("avx512vl"), WAYCOUNT_EXTENSION("avx512dq"),
                                 WAYCOUNT_EXTENSION("avx512bw")});
  }
#undef WAYCOUNT_EXTENSION
#endif
  return needed;
}

std::vector<Simd> supported_simd() {
  std::vector<Simd> targets;
  for (const Simd simd : {Simd::portable, Simd::avx2, Simd::avx512}) {
    if (simd <= widest_simd()) targets.push_back(simd);
  }
  return targets;
}

Simd default_simd() {
  static const Simd chosen = [] {
    const char* wanted = std::getenv("WAYCOUNT_SIMD");
    if (wanted == nullptr || *wanted == '\0') return widest_simd();
    for (const Simd simd : supported_simd()) {
      if (name_of(simd) == wanted) return simd;
    }
    bad_input("WAYCOUNT_SIMD is {}, but the widest that this processor runs is '{}'", in_quotes(wanted),
              name_of(widest_simd()));
  }();
  return chosen;
}

std::string_view name_of(Simd simd) {
  return simd == Simd::avx512 ? "avx512" : simd == Simd::avx2 ? "avx2" : "portable";
}

int usable_cores() {
  static const double quota = std::ceil(os::cgroup_cores());
  return static_cast<int>(std::max(1.0, std::min<double>(os::allowed_cores(), quota)));
}

int threads_with_room() {
  // A thread maps 8 MB of stack, and glibc 64 MB for its heap. A memory cap leaves them a fifth of the room.
  constexpr double kRoomForAThread = 5.0 * (72 << 20);
  constexpr double kPlenty = 1 << 20;
  return static_cast<int>(std::min(kPlenty, 1 + free_address_space() / kRoomForAThread));
}

bool address_space_is_limited() {
  return std::ranges::any_of(std::array{RLIMIT_AS, RLIMIT_DATA}, [](auto resource) {
    rlimit limit{};
    return getrlimit(resource, &limit) == 0 && limit.rlim_cur != RLIM_INFINITY;
  });
}

MemoryRoom memory_room() {
  const os::FreeMemory free = os::free_memory();
  const double cgroup = os::cgroup_free_memory();
  // Past this limit an allocation fails, and GMP and FLINT abort, so no cap may take the slack.
  const double mappable = kShareForCap * free_address_space();
  return {.default_cap = std::min(kShareForCap * std::min(free.physical, cgroup), mappable),
          .highest_cap = std::min({free.physical + free.swap, cgroup, mappable})};
}

double usable_memory() { return memory_room().default_cap / kShareForCap; }

}  // namespace wc
