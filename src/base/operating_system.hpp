// All that is particular to Linux. The rest of the program keeps to POSIX.
#pragma once

#include <sys/stat.h>

#include <cstddef>
#include <filesystem>

namespace wc::os {

/// Those of the affinity mask.
int allowed_cores();

struct FreeMemory {
  double physical = 0;
  double swap = 0;
};
FreeMemory free_memory();

/// This process's address space, as `ulimit -v` and `ulimit -d` count it.
struct Mapped {
  double all = 0;
  double data = 0;
};
Mapped mapped_bytes();

/// The least that this process's cgroups and their ancestors allow, or infinity. Tests give another `root`
/// for /proc and /sys.
double cgroup_cores(const std::filesystem::path& root = "/");
double cgroup_free_memory(const std::filesystem::path& root = "/");

// These four are hints, and do nothing where the system lacks them.
void ask_for_huge_pages(void* data, std::size_t bytes);
void widen_pipe(int descriptor);
/// Returns the free part of the heap to the system.
void trim_heap();
/// Stops the heap from keeping what each thread once used. It affects the whole process.
void keep_heap_tight();

/// To the nanosecond.
bool same_modification_time(const struct stat& a, const struct stat& b);
/// Whether the folder's entries stand for a process's open files, as those of /dev/fd do.
bool lists_descriptors(const std::filesystem::path& folder);

/// A file that vanishes with the process unless it is given a name. -1 if the folder cannot hold one.
int open_unnamed_file(const std::filesystem::path& folder);
/// Sets errno and returns false on failure.
bool give_name(int unnamed_file, const std::filesystem::path& name);

/// Empty if the system does not tell.
std::filesystem::path own_program();

}  // namespace wc::os
