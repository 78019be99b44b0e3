// GMP's and FLINT's word is `unsigned long`. On macOS uint64_t is another type of the same size.
#pragma once

#include <gmp.h>

#include <cstdint>

namespace wc {

static_assert(sizeof(mp_limb_t) == sizeof(uint64_t));

inline mp_limb_t* as_limbs(uint64_t* words) { return reinterpret_cast<mp_limb_t*>(words); }
inline const mp_limb_t* as_limbs(const uint64_t* words) { return reinterpret_cast<const mp_limb_t*>(words); }

}  // namespace wc
