#include "checks.hpp"
#include "io/board_reader.hpp"
#include "io/values_reader.hpp"
#include "targets.hpp"

namespace wc::fuzz {

bool lists(std::string_view bytes) {
  Context context({.memory = kMemoryCap});
  const io::Source source{"list", std::string(bytes)};
  const io::ReadOptions options{.one_based = bytes.size() % 5 == 0};
  bool accepted = false;
  for (const Box& board : {Box{}, Box::of_size(2, 3)}) {
    if (const auto values = unless_refused([&] { return io::read_values(source, options, context, board); }))
      require(values->box().empty() || !expr::is_fault(values->at(values->box().hi)),
              "each cell has a value");
    const auto costs = unless_refused([&] { return io::read_costs(source, options, context, board); });
    if (!costs) continue;
    accepted = true;
    require(costs->size() == costs->rows() * costs->cols(), "each cell has a cost");
    require(-kFar <= costs->range().lo && costs->range().hi <= kFar, "the costs are within range");
  }
  for (const int axes : {2, 3}) {
    accepted |= unless_refused([&] { return io::read_closed(source, axes, options, context); }).has_value();
  }
  const auto spans = unless_refused([&] { return io::read_spans(source, options, context); });
  for (const Span span : spans.value_or(std::vector<Span>())) {
    require(0 <= span.lo && span.lo <= span.hi && span.hi < kFar, "a span is within range");
  }
  return accepted || spans;
}

}  // namespace wc::fuzz
