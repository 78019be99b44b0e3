#pragma once

#include "engines/engine.hpp"

namespace wc::plan {

/// Every engine, those that are quickest to ask first. Among equal estimates the earlier one wins.
std::span<const Engine* const> all_engines();

/// The methods of the engines, then those of the rewrites.
std::vector<const Method*> all_methods();

/// What `--method NAME` allows: one method, or those that took over from an older one. Throws if there is
/// none.
std::vector<const Method*> methods_named(std::string_view name);

}  // namespace wc::plan
