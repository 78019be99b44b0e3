#include <gtest/gtest.h>

#include <set>
#include <sstream>

#include "base/simd.hpp"
// After simd.hpp, which configures it.
#include <hwy/highway.h>

namespace wc {
namespace {

#if defined(__x86_64__)
std::set<std::string> names_checked_for(Simd simd) {
  std::set<std::string> names;
  for (const Extension& extension : extensions_for(simd)) names.emplace(extension.name);
  return names;
}

std::set<std::string> names_in(const std::string& target) {
  std::set<std::string> names;
  std::istringstream list(target);
  for (std::string name; std::getline(list, name, ',');) names.insert(name);
  // This is a switch of the compiler's, which every processor with AVX-512 follows.
  names.erase("evex512");
  return names;
}

TEST(Extensions, AreThoseThatHighwayLetsTheCompilerUse) {
  EXPECT_EQ(names_checked_for(Simd::avx2), names_in(HWY_TARGET_STR_AVX2));
  // Only Highway's newer versions name this one.
  EXPECT_EQ(names_checked_for(Simd::avx512), names_in(HWY_TARGET_STR_AVX3 ",avx512cd"));
}
#endif

TEST(Extensions, AreAllPresentForATargetThatIsOffered) {
  for (const Simd simd : supported_simd()) {
    for (const Extension& extension : extensions_for(simd))
      EXPECT_TRUE(extension.is_present) << extension.name;
  }
  EXPECT_EQ(supported_simd().front(), Simd::portable);
}

}  // namespace
}  // namespace wc
