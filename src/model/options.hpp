// Checks the options that every command has.
#pragma once

#include "base/context.hpp"
#include "model/setting.hpp"
#include "waycount/options.hpp"

namespace wc {

using waycount::Options;

/// Throws unless the value is missing, or from `least` to `most`.
std::optional<int64_t> within(std::optional<int64_t> value, std::string_view flag, int64_t least,
                              int64_t most = kFar);

Arithmetic arithmetic_of(const Options& options);
Selection selection_of(const Options& options);
Control control_of(const Options& options);

}  // namespace wc
