#include "base/buffer.hpp"

#include <cstdint>
#include <cstdlib>
#include <cstring>

#include "base/operating_system.hpp"

namespace wc {
namespace {

constexpr std::size_t kCacheLine = 64;
constexpr std::size_t kHugePage = 2 << 20;
// Below two huge pages, rounding up would waste more than the faults cost.
constexpr std::size_t kLarge = 2 * kHugePage;

}  // namespace

void* allocate_buffer(std::size_t bytes) {
  if (bytes >= kLarge) {
    void* data = ::operator new (bytes, std::align_val_t{kHugePage});
    os::ask_for_huge_pages(data, bytes / kHugePage * kHugePage);
    return data;
  }
  // Aligning by hand keeps small blocks on malloc's fast path, which its aligned variant leaves.
  auto* block = static_cast<unsigned char*>(::operator new(bytes + kCacheLine));
  const std::size_t offset = kCacheLine - reinterpret_cast<std::uintptr_t>(block) % kCacheLine;
  block[offset - 1] = static_cast<unsigned char>(offset);
  return block + offset;
}

void free_buffer(void* data, std::size_t bytes) noexcept {
  if (bytes >= kLarge) return ::operator delete (data, std::align_val_t{kHugePage});
  auto* aligned = static_cast<unsigned char*>(data);
  ::operator delete(aligned - aligned[-1]);
}

}  // namespace wc
