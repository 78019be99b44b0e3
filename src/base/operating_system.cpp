// Where /proc and /sys are missing, reading them finds no limit, so only system calls need a guard.
#include "base/operating_system.hpp"

#include <fcntl.h>
#include <sys/mman.h>
#include <unistd.h>

#if defined(__linux__)
#include <malloc.h>
#include <sched.h>
#elif defined(__APPLE__)
#include <mach-o/dyld.h>
#endif

#include <algorithm>
#include <climits>
#include <cmath>
#include <fstream>
#include <optional>
#include <sstream>
#include <string>
#include <vector>

namespace wc::os {
namespace {

using std::filesystem::path;

// Nothing where the file is missing or says "max" or -1.
std::optional<double> number_in(const path& file) {
  double number = 0;
  return std::ifstream(file) >> number && number >= 0 ? std::optional(number) : std::nullopt;
}

// For files of lines like "name 123".
std::optional<double> number_after(const std::string& name, const path& file) {
  std::ifstream words(file);
  for (std::string word; words >> word;) {
    if (double number = 0; word == name && words >> number) return number;
  }
  return {};
}

bool comma_list_has(const std::string& list, const std::string& item) {
  return ("," + list + ",").find("," + item + ",") != std::string::npos;
}

// The process's group in the version 1 hierarchy that has the controller; for "", in version 2.
std::optional<path> own_cgroup(const path& root, const std::string& controller) {
  std::ifstream lines(root / "proc/self/cgroup");
  for (std::string number, controllers, group; std::getline(lines, number, ':') &&
                                               std::getline(lines, controllers, ':') &&
                                               std::getline(lines, group);) {
    if (comma_list_has(controllers, controller)) return group;
  }
  return {};
}

// The folders of the process's groups and of their ancestors, in both versions: a limit on any of them binds.
std::vector<path> cgroup_folders(const path& root, const std::string& controller) {
  std::vector<path> folders;
  std::ifstream mounts(root / "proc/self/mountinfo");
  for (std::string line; std::getline(mounts, line);) {
    const size_t dash = line.find(" - cgroup");
    if (dash == std::string::npos) continue;
    std::string skipped;
    std::string top_group;
    std::string mount_point;
    std::string type;
    std::string options;
    std::istringstream(line) >> skipped >> skipped >> skipped >> top_group >> mount_point;
    std::istringstream(line.substr(dash)) >> skipped >> type >> skipped >> options;
    if (type == "cgroup" && !comma_list_has(options, controller)) continue;
    const std::optional<path> group = own_cgroup(root, type == "cgroup" ? controller : "");
    if (!group) continue;
    // A container mounts only its own part of the hierarchy.
    const path below_top = group->lexically_relative(top_group);
    if (below_top.empty() || *below_top.begin() == "..") continue;
    folders.push_back(root / path(mount_point).relative_path());
    for (const path& step : below_top) folders.push_back(folders.back() / step);
  }
  return folders;
}

// Cached files count as used, but the kernel drops them to make room.
double memory_held_by(const path& group) {
  const std::optional<double> version_1 = number_in(group / "memory.usage_in_bytes");
  double held = version_1 ? *version_1 : number_in(group / "memory.current").value_or(0);
  for (const std::string cache : {"active_file", "inactive_file"})
    held -= number_after(version_1 ? "total_" + cache : cache, group / "memory.stat").value_or(0);
  return std::max(held, 0.0);
}

path descriptor_path(int descriptor) { return "/proc/self/fd/" + std::to_string(descriptor); }

}  // namespace

int allowed_cores() {
#if defined(__linux__)
  if (cpu_set_t mask; sched_getaffinity(0, sizeof mask, &mask) == 0) return CPU_COUNT(&mask);
#endif
  return static_cast<int>(sysconf(_SC_NPROCESSORS_ONLN));
}

FreeMemory free_memory() {
  const std::optional<double> kilobytes = number_after("MemAvailable:", "/proc/meminfo");
  if (kilobytes) return {*kilobytes * 1024, number_after("SwapFree:", "/proc/meminfo").value_or(0) * 1024};
  return {static_cast<double>(sysconf(_SC_PHYS_PAGES)) * static_cast<double>(sysconf(_SC_PAGESIZE))};
}

Mapped mapped_bytes() {
  Mapped pages;
  double skipped = 0;
  std::ifstream("/proc/self/statm") >> pages.all >> skipped >> skipped >> skipped >> skipped >> pages.data;
  const auto page = static_cast<double>(sysconf(_SC_PAGESIZE));
  return {pages.all * page, pages.data * page};
}

double cgroup_cores(const path& root) {
  double cores = INFINITY;
  for (const path& group : cgroup_folders(root, "cpu")) {
    double quota = number_in(group / "cpu.cfs_quota_us").value_or(0);
    double period = number_in(group / "cpu.cfs_period_us").value_or(0);
    if (quota == 0) std::ifstream(group / "cpu.max") >> quota >> period;
    if (quota > 0 && period > 0) cores = std::min(cores, quota / period);
  }
  return cores;
}

double cgroup_free_memory(const path& root) {
  // Version 1 spells "no limit" as nearly 2^63.
  constexpr double kNoLimit = 0x1p62;
  double least = INFINITY;
  for (const path& group : cgroup_folders(root, "memory")) {
    double limit = kNoLimit;
    for (const char* file : {"memory.max", "memory.high", "memory.limit_in_bytes"})
      limit = std::min(limit, number_in(group / file).value_or(kNoLimit));
    if (limit < kNoLimit) least = std::min(least, limit - memory_held_by(group));
  }
  return std::max(least, 0.0);
}

void ask_for_huge_pages([[maybe_unused]] void* data, [[maybe_unused]] std::size_t bytes) {
#if defined(__linux__)
  madvise(data, bytes, MADV_HUGEPAGE);
#endif
}

void widen_pipe([[maybe_unused]] int descriptor) {
#if defined(__linux__)
  // The most that Linux grants by default.
  constexpr int kPipeBytes = 1 << 20;
  fcntl(descriptor, F_SETPIPE_SZ, kPipeBytes);
#endif
}

void trim_heap() {
#if defined(__GLIBC__)
  malloc_trim(0);
#endif
}

void keep_heap_tight() {
#if defined(__GLIBC__)
  // Left alone, glibc raises this threshold up to 32 MB, and keeps twice as much in each thread's heap.
  constexpr int kOwnMappingFrom = 1 << 20;
  mallopt(M_MMAP_THRESHOLD, kOwnMappingFrom);
  mallopt(M_TRIM_THRESHOLD, kOwnMappingFrom);
#endif
}

bool same_modification_time(const struct stat& a, const struct stat& b) {
#if defined(__APPLE__)
  constexpr auto kTime = &stat::st_mtimespec;
#else
  constexpr auto kTime = &stat::st_mtim;
#endif
  return (a.*kTime).tv_sec == (b.*kTime).tv_sec && (a.*kTime).tv_nsec == (b.*kTime).tv_nsec;
}

bool lists_descriptors(const path& folder) {
  std::error_code ignored;
  const path real = std::filesystem::canonical(folder, ignored);
  return real == "/dev/fd" || (real.string().starts_with("/proc/") && real.filename() == "fd");
}

int open_unnamed_file([[maybe_unused]] const path& folder) {
#if defined(__linux__)
  // Naming it takes /proc.
  if (access("/proc/self/fd", X_OK) == 0) return open(folder.c_str(), O_TMPFILE | O_WRONLY | O_CLOEXEC, 0666);
#endif
  return -1;
}

bool give_name(int unnamed_file, const path& name) {
  return linkat(AT_FDCWD, descriptor_path(unnamed_file).c_str(), AT_FDCWD, name.c_str(), AT_SYMLINK_FOLLOW) ==
         0;
}

path own_program() {
  std::error_code ignored;
#if defined(__APPLE__)
  std::string name(PATH_MAX, '\0');
  uint32_t size = PATH_MAX;
  return _NSGetExecutablePath(name.data(), &size) == 0 ? std::filesystem::canonical(name.c_str(), ignored)
                                                       : path();
#else
  return std::filesystem::read_symlink("/proc/self/exe", ignored);
#endif
}

}  // namespace wc::os
