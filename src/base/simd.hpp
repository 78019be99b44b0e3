// Chooses among a kernel's Highway builds without linking libhwy, whose loading would slow every start.
//
// A kernel lives in a file named *_kernel.cpp, which is compiled once for each target:
//
//   #include "base/simd.hpp"
//   #define HWY_TARGET_INCLUDE "engines/x/x_kernel.cpp"
//   #include <hwy/foreach_target.h>
//   #include <hwy/highway.h>
//   HWY_BEFORE_NAMESPACE();
//   namespace wc::x::HWY_NAMESPACE { void work(...) {...} }
//   HWY_AFTER_NAMESPACE();
//   #if HWY_ONCE
//   namespace wc::x { void work(Simd simd, ...) { WAYCOUNT_DISPATCH(simd, work)(...); } }
//   #endif
//
// A kernel must be right for any number of lanes: the portable target may have only one.
#pragma once

#include "base/machine.hpp"

// Highway's assertions call into libhwy, and would be on in debug and sanitizer builds.
#define HWY_IS_DEBUG_BUILD 0

#if defined(__x86_64__) && !defined(HWY_COMPILE_ONLY_STATIC)
#define HWY_DISABLED_TARGETS (~(HWY_AVX3 | HWY_AVX2 | HWY_EMU128 | HWY_SCALAR))
#define HWY_COMPILE_ALL_ATTAINABLE
#define WAYCOUNT_DISPATCH(simd, function)           \
  ((simd) == ::wc::Simd::avx512 ? &N_AVX3::function \
   : (simd) == ::wc::Simd::avx2 ? &N_AVX2::function \
                                : &HWY_STATIC_DISPATCH(function))
#else
#ifndef HWY_COMPILE_ONLY_STATIC
#define HWY_COMPILE_ONLY_STATIC
#endif
// Without the cast, GCC takes a template's name after the comma for an overload set.
#define WAYCOUNT_DISPATCH(simd, function) \
  (static_cast<void>(simd),               \
   static_cast<decltype(&HWY_STATIC_DISPATCH(function))>(&HWY_STATIC_DISPATCH(function)))
#endif
