// The strongly connected parts of a network, by Tarjan's search.
#pragma once

#include "passes/network.hpp"

namespace wc::network {

struct Components {
  /// Every state, part by part. Each part comes after those that it leads to.
  std::vector<StateId> states;
  /// Where each part ends among them.
  std::vector<StateId> ends;
  Lease lease;
};

Components components_of(const Network& network, Context& context);

}  // namespace wc::network
