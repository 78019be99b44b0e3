#include "base/machine.hpp"

#include <sched.h>
#include <sys/resource.h>
#include <unistd.h>

#include <algorithm>
#include <cmath>
#include <cstdlib>
#include <fstream>
#include <string>

#include "base/errors.hpp"

namespace wc {
namespace {

// The process's own cgroup (version 2) and its ancestors: a limit on any of them binds.
std::vector<std::string> cgroup_folders() {
  std::vector<std::string> folders{"/sys/fs/cgroup"};
  std::ifstream groups("/proc/self/cgroup");
  for (std::string line; std::getline(groups, line);) {
    if (!line.starts_with("0::/")) continue;
    for (line.erase(0, 3); line.size() > 1; line.erase(line.rfind('/'))) folders.push_back(folders[0] + line);
  }
  return folders;
}

// Infinite where the file is missing or says "max" or -1.
double limit_in(const std::string& path) {
  double limit = 0;
  return std::ifstream(path) >> limit && limit > 0 ? limit : INFINITY;
}

double cpu_quota() {
  double cores = limit_in("/sys/fs/cgroup/cpu/cpu.cfs_quota_us");
  if (std::isfinite(cores)) cores /= limit_in("/sys/fs/cgroup/cpu/cpu.cfs_period_us");
  for (const std::string& folder : cgroup_folders()) {
    double quota = 0;
    double period = 0;
    if (std::ifstream(folder + "/cpu.max") >> quota >> period) cores = std::min(cores, quota / period);
  }
  return cores;
}

double free_memory() {
  std::ifstream info("/proc/meminfo");
  for (std::string word; info >> word;) {
    if (double kilobytes = 0; word == "MemAvailable:" && info >> kilobytes) return kilobytes * 1024;
  }
  return static_cast<double>(sysconf(_SC_PHYS_PAGES)) * static_cast<double>(sysconf(_SC_PAGESIZE));
}

double free_address_space() {
  double least = INFINITY;
  for (const auto resource : {RLIMIT_AS, RLIMIT_DATA}) {
    rlimit limit{};
    if (getrlimit(resource, &limit) != 0 || limit.rlim_cur == RLIM_INFINITY) continue;
    double pages = 0;
    std::ifstream("/proc/self/statm") >> pages;
    least = std::min(least, static_cast<double>(limit.rlim_cur) - pages * sysconf(_SC_PAGESIZE));
  }
  return std::max(least, 0.0);
}

Simd widest_simd() {
#if defined(__x86_64__)
  if (!__builtin_cpu_supports("avx2") || !__builtin_cpu_supports("bmi2") || !__builtin_cpu_supports("fma")) {
    return Simd::portable;
  }
  const bool wide = __builtin_cpu_supports("avx512vl") && __builtin_cpu_supports("avx512dq") &&
                    __builtin_cpu_supports("avx512bw") && __builtin_cpu_supports("avx512cd");
  return wide ? Simd::avx512 : Simd::avx2;
#else
  return Simd::portable;
#endif
}

}  // namespace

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
  static const double quota = std::ceil(cpu_quota());
  cpu_set_t mask;
  const double cores = sched_getaffinity(0, sizeof mask, &mask) == 0
                           ? CPU_COUNT(&mask)
                           : static_cast<double>(sysconf(_SC_NPROCESSORS_ONLN));
  return static_cast<int>(std::max(1.0, std::min(cores, quota)));
}

double usable_memory() {
  double bytes = std::min(
      {free_memory(), free_address_space(), limit_in("/sys/fs/cgroup/memory/memory.limit_in_bytes")});
  for (const std::string& folder : cgroup_folders())
    bytes = std::min(bytes, limit_in(folder + "/memory.max"));
  return bytes;
}

}  // namespace wc
