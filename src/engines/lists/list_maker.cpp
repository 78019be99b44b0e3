#include "engines/lists/list_maker.hpp"

#include <cstring>

namespace wc::lists {

ListMaker::ListMaker(const LaneKernels& kernels, Context& context)
    : kernels_(kernels), context_(context), unit_{{0, 0}, 0, {}} {
  unit_.bytes.assign((2 * kPadding + 1) * kernels.bytes, std::byte{0});
  std::memcpy(&unit_.bytes[kPadding * kernels.bytes], kernels.one.data(), kernels.bytes);
  program_.runs.resize(1);
}

void ListMaker::release(List& list) {
  if (!list.bytes.empty()) spare_.emplace_back().swap(list.bytes);
  list.sums = {};
}

std::byte* ListMaker::allocate(List& list, int64_t length) {
  if (!spare_.empty()) {
    list.bytes.swap(spare_.back());
    spare_.pop_back();
  }
  const double needed = (static_cast<double>(length) + 2 * kPadding) * static_cast<double>(kernels_.bytes);
  if (needed > static_cast<double>(list.bytes.size())) {
    held_ += 1.25 * needed - static_cast<double>(list.bytes.size());
    if (held_ > lease_.bytes()) context_.resize(lease_, 1.1 * held_, "the counts for each value of --by");
    list.bytes = Buffer<std::byte>(static_cast<size_t>(1.25 * needed));
    std::memset(list.bytes.data(), 0, kPadding * kernels_.bytes);
  }
  return list.bytes.data() + kPadding * kernels_.bytes;
}

void ListMaker::add_runs(std::byte* out, int64_t length, size_t terms) {
  program_.runs[0].terms = static_cast<int>(terms);
  const Piece whole{0, length};
  kernels_.add_runs(program_, kernels_.modulus, out, {&whole, 1}, sources_.data(), terms);
}

void ListMaker::make(List& list, std::span<const Feeder> feeders) {
  int64_t price = INT64_MAX;
  int64_t lo = 0;
  int64_t hi = 0;
  for (const Feeder& feeder : feeders) {
    if (feeder.price > price) continue;
    const bool is_better = std::exchange(price, feeder.price) != feeder.price;
    lo = std::min(is_better ? INT64_MAX : lo, feeder.list->sums.lo + feeder.shift);
    hi = std::max(is_better ? INT64_MIN : hi, feeder.list->sums.hi + feeder.shift);
  }
  list.price = price;
  list.sums = {lo, hi};
  const int64_t length = hi - lo + 1;
  const int64_t bytes = kernels_.bytes;
  std::byte* const out = allocate(list, length);
  pulse_(1 + length * std::ssize(feeders) / 16);
  while (sources_.size() <= feeders.size()) {
    program_.terms.push_back({static_cast<int>(sources_.size())});
    sources_.push_back(nullptr);
  }
  // Those that nearly fill the list go first, and together.
  const auto is_apart = [&](const Feeder& feeder) {
    return feeder.factor != nullptr || length - feeder.list->sums.size() > kSlack;
  };
  size_t together = 0;
  for (const Feeder& feeder : feeders) {
    if (feeder.price != price || is_apart(feeder)) continue;
    program_.terms[together].ways = feeder.ways;
    sources_[together++] = counts_of(*feeder.list) + (lo - feeder.list->sums.lo - feeder.shift) * bytes;
  }
  add_runs(out, length, together);
  std::memset(out + length * bytes, 0, kPadding * bytes);
  if (together == feeders.size()) return;
  for (const Feeder& feeder : feeders) {
    if (feeder.price == price && is_apart(feeder))
      add_apart(out + (feeder.list->sums.lo + feeder.shift - lo) * bytes, feeder);
  }
}

void ListMaker::add_apart(std::byte* place, const Feeder& feeder) {
  const int64_t size = feeder.list->sums.size();
  sources_[0] = place;
  sources_[1] = counts_of(*feeder.list);
  if (feeder.factor != nullptr) {
    scaled_.resize(std::max<size_t>(scaled_.size(), (size + kPadding) * kernels_.bytes));
    kernels_.scale(kernels_.modulus, scaled_.data(), sources_[1], feeder.factor, size + kOverrun);
    sources_[1] = scaled_.data();
  }
  program_.terms[0].ways = 1;
  program_.terms[1].ways = feeder.ways;
  add_runs(place, size, 2);
}

}  // namespace wc::lists
