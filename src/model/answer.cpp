#include "model/answer.hpp"

#include <numbers>
#include <type_traits>

namespace wc {

Numbers Numbers::zeros(const Arithmetic& arithmetic, size_t size) {
  if (arithmetic.is_exact()) return Numbers(std::vector<Integer>(size));
  if (arithmetic.is_approx()) return Numbers(std::vector<Approx>(size));
  if (arithmetic.modulus.fits_32_bits()) return Numbers(Buffer<uint32_t>(size, 0));
  return Numbers(Buffer<uint64_t>(size, 0));
}

double Numbers::bytes_each(const Arithmetic& arithmetic) {
  if (arithmetic.is_modular()) return arithmetic.modulus.fits_32_bits() ? 4 : 8;
  return arithmetic.is_exact() ? sizeof(Integer) : sizeof(Approx);
}

size_t Numbers::size() const {
  return std::visit([](const auto& list) { return list.size(); }, values);
}

Count Numbers::at(size_t i) const {
  if (is_infinite(i)) return Count::infinite();
  return std::visit([&](const auto& list) { return Count(list[i]); }, values);
}

void Numbers::set(size_t i, uint64_t residue) {
  if (auto* narrow = std::get_if<Buffer<uint32_t>>(&values)) {
    (*narrow)[i] = static_cast<uint32_t>(residue);
  } else {
    std::get<Buffer<uint64_t>>(values)[i] = residue;
  }
}

void Numbers::set_infinite(size_t i) {
  infinite.resize(size());
  infinite[i] = true;
  std::visit([&](auto& list) { list[i] = std::decay_t<decltype(list[i])>(); }, values);
}

double Length::value() const {
  return static_cast<double>(straight) + std::numbers::sqrt2 * static_cast<double>(diagonal);
}

}  // namespace wc
