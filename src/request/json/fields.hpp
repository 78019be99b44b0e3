// Splits a JSON object into its keys and values, without rounding a number and without recursion.
#pragma once

#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "request/keyword.hpp"

namespace wc::request {

struct JsonField {
  std::string key;
  /// The value as compact JSON.
  std::string json{};
  /// The value taken apart; a list that `keeps_whole` is left without items.
  Value value{};
  /// It is or holds an object, or its lists nest deeper than any option's.
  bool too_deep = false;
};

/// Appends the fields as they end, so that after a syntax error those before it are known. It tells
/// `charge` of the memory that it is about to take.
void read_json_fields(std::string_view text, bool (*keeps_whole)(std::string_view key),
                      std::vector<JsonField>& fields, const std::function<void(double bytes)>& charge);

}  // namespace wc::request
