#include "model/expr/interval.hpp"

#include <bit>

#include "model/expr/operations.hpp"

namespace wc::expr {
namespace {

constexpr Span kAnyNumber{kLeastNumber, INT64_MAX};

// What lies past 64 bits is a fault.
Interval clipped(Int128 lo, Int128 hi) {
  const auto clip = [](Int128 x) {
    return static_cast<Value>(std::clamp<Int128>(x, kLeastNumber, INT64_MAX));
  };
  return {{clip(lo), clip(hi)}, false, lo < kLeastNumber || hi > INT64_MAX};
}

Value largest_size(Span span) { return std::max(-span.lo, span.hi); }

Interval interval_of_power(Span base, Span exponent) {
  const Value most = power_of(std::max<Value>(largest_size(base), 1), std::max<Value>(exponent.hi, 0));
  const Int128 hi = is_fault(most) ? Int128{INT64_MAX} + 1 : most;
  const bool is_even = exponent.lo == exponent.hi && exponent.lo % 2 == 0;
  Interval result = clipped(base.lo >= 0 || is_even ? 0 : -hi, hi);
  result.may_fail = result.may_fail || exponent.lo < 0;
  return result;
}

Interval interval_of_bits(Op op, Span a, Span b) {
  if (op == Op::bit_and && (a.lo >= 0 || b.lo >= 0))
    return {{0, std::min(a.lo >= 0 ? a.hi : INT64_MAX, b.lo >= 0 ? b.hi : INT64_MAX)}};
  const Int128 past = Int128{1} << std::bit_width(static_cast<uint64_t>(largest_size(hull(a, b))));
  return clipped(std::min(a.lo, b.lo) < 0 ? -past : 0, past - 1);
}

// Neither span is empty.
Interval interval_of_numbers(Op op, Span a, Span b) {
  const Value size = largest_size(a);
  switch (op) {
    case Op::negate: return clipped(-a.hi, -a.lo);
    case Op::absolute: return {{std::max<Value>({a.lo, -a.hi, 0}), size}};
    case Op::root: return {{0, root_of(size)}, false, a.lo < 0};
    case Op::add: return clipped(Int128{a.lo} + b.lo, Int128{a.hi} + b.hi);
    case Op::subtract: return clipped(Int128{a.lo} - b.hi, Int128{a.hi} - b.lo);
    case Op::multiply: {
      const auto [lo, hi] =
          std::minmax({Int128{a.lo} * b.lo, Int128{a.lo} * b.hi, Int128{a.hi} * b.lo, Int128{a.hi} * b.hi});
      return clipped(lo, hi);
    }
    case Op::ratio: return {{-size, size}, false, true};
    case Op::divide:
      if (b.lo >= 0) return {hull(a, {0, 0}), false, b.lo == 0};
      return {kAnyNumber, false, b.contains(0) || size > -kLeastNumber};
    case Op::modulo:
      return {{std::min<Value>(b.lo + 1, 0), std::max<Value>(b.hi - 1, 0)}, false, b.contains(0)};
    case Op::power: return interval_of_power(a, b);
    case Op::bit_or:
    case Op::bit_and:
    case Op::bit_xor: return interval_of_bits(op, a, b);
    case Op::gcd: return {{0, std::max(size, largest_size(b))}};
    case Op::least: return {{std::min(a.lo, b.lo), std::min(a.hi, b.hi)}};
    case Op::greatest: return {{std::max(a.lo, b.lo), std::max(a.hi, b.hi)}};
    default: return {{0, 1}};
  }
}

Interval interval_of_leaf(const Node& node, const Ranges& ranges) {
  switch (node.op) {
    case Op::constant:
      return is_number(node.number) ? Interval{{node.number, node.number}} : Interval{{}, true};
    case Op::coordinate: return {moved(ranges.cells.span(node.index), node.number)};
    case Op::value: return {ranges.values->numbers(), ranges.values->has_symbols()};
    case Op::cost: return {node.data->costs->numbers()};
    case Op::offset: return {hull(ranges.offsets.span(node.index), {0, 0})};
    case Op::move_name: return {{}, true};
    case Op::memory: return ranges.memory[node.index];
    case Op::sign_of: return {{-1, 1}};
    default: return {kAnyNumber, true, true};
  }
}

}  // namespace

Interval interval_of(const Node& node, const Ranges& ranges) {
  if (node.args.empty()) return interval_of_leaf(node, ranges);
  if (node.is_total()) return {kAnyNumber, true, true};
  std::vector<Interval> args;
  Interval all{{}};
  for (const Node& arg : node.args) all = either_of(all, args.emplace_back(interval_of(arg, ranges)));
  Interval result{{0, 1}};
  bool takes_symbols = node.op == Op::equal || node.op == Op::not_equal || node.op == Op::among;
  if (node.op == Op::choose) {
    result = either_of(args[1], args[2]);
    takes_symbols = !args[0].may_be_symbol;
  } else if (node.op == Op::at) {
    result = {ranges.values->numbers(), ranges.values->has_symbols(), true};
  } else if (node.op == Op::letter_of) {
    result = {{}, true};
  } else if (node.op < Op::less) {
    const bool has_numbers = !args[0].numbers.empty() && !args.back().numbers.empty();
    result = has_numbers ? interval_of_numbers(node.op, args[0].numbers, args.back().numbers) : Interval{{}};
    result.may_be_symbol = all.may_be_symbol && (node.op == Op::least || node.op == Op::greatest);
  }
  result.may_fail = result.may_fail || all.may_fail || (all.may_be_symbol && !takes_symbols);
  return result;
}

}  // namespace wc::expr
