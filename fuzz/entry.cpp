// libFuzzer's way in, compiled once for each target.
#include <cstdint>

#include "targets.hpp"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  wc::fuzz::WAYCOUNT_FUZZ_TARGET({reinterpret_cast<const char*>(data), size});
  return 0;
}
