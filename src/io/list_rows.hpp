// The rows of a list of closed cells or of spans, from text or a .npy file, with their columns put in order.
#pragma once

#include <functional>
#include <span>
#include <vector>

#include "base/context.hpp"
#include "io/read_options.hpp"
#include "io/source.hpp"

namespace wc::io {

struct ListForm {
  /// For each column, the names that a header may give it, parted by spaces.
  std::vector<std::string_view> columns;
  /// What a row holds, for messages.
  std::string_view meaning;
  /// Whether a row may hold two cells, for a wall between them.
  bool takes_pairs = false;
};

/// Gets the numbers of a row as they are written, and a function that gives its place.
using TakeListRow =
    std::function<void(std::span<const int64_t> numbers, const std::function<std::string()>& place)>;

/// A row that is labelled as a total is left out, with a warning.
void read_list_rows(const Source& source, const ListForm& form, const ReadOptions& options, Context& context,
                    const TakeListRow& take);

}  // namespace wc::io
