// Storage for kernels: aligned to a cache line, on huge pages when large, and not cleared unless asked.
#pragma once

#include <cstddef>
#include <new>
#include <utility>
#include <vector>

namespace wc {

void* allocate_buffer(std::size_t bytes);
void free_buffer(void* data, std::size_t bytes) noexcept;

template <class T>
struct BufferAllocator {
  using value_type = T;

  BufferAllocator() = default;
  template <class U>
  explicit BufferAllocator(const BufferAllocator<U>& /*other*/) {}

  T* allocate(std::size_t count) { return static_cast<T*>(allocate_buffer(count * sizeof(T))); }
  void deallocate(T* data, std::size_t count) noexcept { free_buffer(data, count * sizeof(T)); }
  template <class U>
  void construct(U* place) {
    ::new (static_cast<void*>(place)) U;
  }
  bool operator==(const BufferAllocator&) const = default;
};

/// `Buffer<int>(n)` and `resize(n)` leave plain numbers uninitialised; `Buffer<int>(n, 0)` clears them.
template <class T>
using Buffer = std::vector<T, BufferAllocator<T>>;

}  // namespace wc
