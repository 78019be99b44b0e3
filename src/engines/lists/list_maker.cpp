#include "engines/lists/list_maker.hpp"

#include <cstring>

namespace wc::lists {

ListMaker::ListMaker(const LaneKernels& kernels, Context& context) : kernels_(kernels), context_(context), unit_{{0, 0}, 0, {}} {
  unit_.bytes.assign((2 * kPadding + 1) * kernels.bytes, std::byte{0});
  std::memcpy(&unit_.bytes[kPadding * kernels.bytes], kernels.one.data(), kernels.bytes);
  program_.runs.resize(1);
}

void ListMaker::release(List& list) {
  if (!list.bytes.empty()) spare_.push_back(std::move(list.bytes));
  list = {};
}

std::byte* ListMaker::allocate(List& list) {
  if (!spare_.empty()) {
    list.bytes = std::move(spare_.back());
    spare_.pop_back();
  }
  const double needed = (static_cast<double>(list.sums.size()) + 2 * kPadding) * static_cast<double>(kernels_.bytes);
  if (needed > static_cast<double>(list.bytes.size())) {
    held_ += 1.25 * needed - static_cast<double>(list.bytes.size());
    if (held_ > lease_.bytes()) context_.resize(lease_, 1.1 * held_, "the counts for each value of --by");
    list.bytes = Buffer<std::byte>(static_cast<size_t>(1.25 * needed));
    std::memset(list.bytes.data(), 0, kPadding * kernels_.bytes);
  }
  return list.bytes.data() + kPadding * kernels_.bytes;
}

void ListMaker::add_runs(std::byte* out, int64_t length) {
  program_.runs[0].terms = static_cast<int>(sources_.size());
  const Piece whole{0, length};
  kernels_.add_runs(program_, kernels_.modulus, out, {&whole, 1}, sources_.data(), sources_.size());
}

void ListMaker::make(List& list, std::vector<Feeder>& feeders) {
  list.price = std::ranges::min(feeders, {}, &Feeder::price).price;
  std::erase_if(feeders, [&](const Feeder& feeder) { return feeder.price != list.price; });
  for (const Feeder& feeder : feeders) list.sums = hull(list.sums, moved(feeder.list->sums, feeder.shift));
  std::byte* const out = allocate(list);
  const int64_t length = list.sums.size();
  const int64_t bytes = kernels_.bytes;
  pulse_(1 + length * std::ssize(feeders) / 16);
  // Those that nearly fill the list go first, and together.
  const auto apart = std::ranges::partition(feeders, [&](const Feeder& feeder) {
    return feeder.factor == nullptr && length - feeder.list->sums.size() <= kSlack;
  });
  sources_.clear();
  program_.terms.clear();
  for (const Feeder& feeder : std::span(feeders.begin(), apart.begin())) {
    program_.terms.push_back({static_cast<int>(sources_.size()), 0, feeder.ways});
    sources_.push_back(counts_of(*feeder.list) + (list.sums.lo - feeder.list->sums.lo - feeder.shift) * bytes);
  }
  add_runs(out, length);
  std::memset(out + length * bytes, 0, kPadding * bytes);
  for (const Feeder& feeder : apart) {
    std::byte* const place = out + (feeder.list->sums.lo + feeder.shift - list.sums.lo) * bytes;
    const int64_t size = feeder.list->sums.size();
    sources_ = {place, counts_of(*feeder.list)};
    if (feeder.factor != nullptr) {
      scaled_.resize(std::max<size_t>(scaled_.size(), (size + kPadding) * bytes));
      kernels_.scale(kernels_.modulus, scaled_.data(), sources_[1], feeder.factor, size + kOverrun);
      sources_[1] = scaled_.data();
    }
    program_.terms = {{0}, {1, 0, feeder.ways}};
    add_runs(place, size);
  }
}

}  // namespace wc::lists
