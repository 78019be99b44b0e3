// NumPy's .npy files, versions 1 to 3.
#pragma once

#include "io/array.hpp"
#include "io/input.hpp"

namespace wc::io {

inline bool looks_like_npy(std::string_view head) { return head.starts_with("\x93NUMPY"); }
/// The view looks into the input's window.
ArrayView read_npy(Input& input);

}  // namespace wc::io
