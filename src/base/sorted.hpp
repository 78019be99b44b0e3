// Look-ups in sorted lists.
#pragma once

#include <algorithm>
#include <span>
#include <vector>

namespace wc {

/// The items whose `field` is `key`. It stands for std::ranges::equal_range, which Clang 14 cannot compile.
template <class Item, class Key>
std::span<const Item> items_with(const std::vector<Item>& sorted, Key Item::*field, Key key) {
  return {std::ranges::lower_bound(sorted, key, {}, field), std::ranges::upper_bound(sorted, key, {}, field)};
}

}  // namespace wc
