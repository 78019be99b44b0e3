#include "arith/block_solver.hpp"

#include <flint/nmod.h>
#include <flint/nmod_mat.h>
#include <flint/nmod_vec.h>

#include <cmath>

namespace wc {
namespace {

nmod_t field_of(uint64_t prime) {
  nmod_t field;
  nmod_init(&field, prime);
  return field;
}

// In place. False if the matrix is singular.
bool invert_block(std::vector<uint64_t>& block, slong size, uint64_t prime) {
  nmod_mat_t matrix;
  nmod_mat_init(matrix, size, size, prime);
  for (slong row = 0; row < size; ++row)
    std::copy_n(&block[row * size], size, &nmod_mat_entry(matrix, row, 0));
  const bool is_regular = nmod_mat_inv(matrix, matrix) != 0;
  for (slong row = 0; row < size; ++row)
    std::copy_n(&nmod_mat_entry(matrix, row, 0), size, &block[row * size]);
  nmod_mat_clear(matrix);
  return is_regular;
}

}  // namespace

BlockSolver::BlockSolver(const SparseSystem& system) : system_(system), places_(system.size) {
  std::vector<std::vector<int32_t>> neighbours(system.size);
  for (const SparseSystem::Entry& entry : system.entries) {
    neighbours[entry.row].push_back(entry.col);
    neighbours[entry.col].push_back(entry.row);
  }
  // The second search starts where the first ended, at a far edge, which keeps the levels narrow.
  std::vector<int32_t> depths;
  std::vector<int32_t> order{0};
  for (int search = 0; search < 2; ++search) {
    order = {order.back()};
    depths.assign(system.size, -1);
    depths[order[0]] = 0;
    for (size_t next = 0; next < order.size(); ++next) {  // NOLINT(modernize-loop-convert): it grows
      for (const int32_t other : neighbours[order[next]]) {
        if (depths[other] < 0) depths[other] = depths[order[next]] + 1, order.push_back(other);
      }
    }
  }
  levels_.resize(depths[order.back()] + 1);
  for (const int32_t unknown : order) {
    places_[unknown] = static_cast<int32_t>(levels_[depths[unknown]].unknowns.size());
    levels_[depths[unknown]].unknowns.push_back(unknown);
  }
  for (size_t i = 0; i < system.entries.size(); ++i) {
    const SparseSystem::Entry& entry = system.entries[i];
    levels_[depths[entry.row]].entries[1 + depths[entry.col] - depths[entry.row]].push_back(i);
  }
}

double BlockSolver::bytes() const {
  double all = 40.0 * static_cast<double>(system_.entries.size());
  double widest = 0;
  for (const Level& level : levels_) {
    const double block = 8 * std::pow(level.unknowns.size(), 2);
    all += block + 256;
    widest = std::max(widest, block);
  }
  return all + 6 * widest;
}

double BlockSolver::products_to_factor() const {
  double all = 0;
  for (const Level& level : levels_) all += 2 * std::pow(level.unknowns.size(), 3);
  return all;
}

std::optional<size_t> BlockSolver::factor(std::span<const uint64_t> diagonal, std::vector<uint64_t> entries,
                                          uint64_t prime, Context& context) {
  entries_ = std::move(entries);
  prime_ = prime;
  const nmod_t field = field_of(prime);
  std::vector<uint64_t> carried;
  for (size_t k = 0; k < levels_.size(); ++k) {
    context.poll();
    Level& level = levels_[k];
    const slong size = std::ssize(level.unknowns);
    std::vector<uint64_t>& block = level.inverse;
    block.assign(size * size, 0);
    for (slong i = 0; i < size; ++i) block[i * size + i] = diagonal[level.unknowns[i]];
    for (const size_t i : level.entries[1]) {
      uint64_t& place = block[places_[system_.entries[i].row] * size + places_[system_.entries[i].col]];
      place = nmod_sub(place, entries_[i], field);
    }
    if (k > 0) {
      const Level& before = levels_[k - 1];
      const slong width = std::ssize(before.unknowns);
      carried.assign(width * size, 0);
      for (const size_t i : before.entries[2]) {
        const SparseSystem::Entry& entry = system_.entries[i];
        for (slong row = 0; row < width; ++row) {
          uint64_t& place = carried[row * size + places_[entry.col]];
          place = nmod_add(
              place, nmod_mul(before.inverse[row * width + places_[entry.row]], entries_[i], field), field);
        }
      }
      for (const size_t i : level.entries[0]) {
        const SparseSystem::Entry& entry = system_.entries[i];
        _nmod_vec_scalar_addmul_nmod(&block[places_[entry.row] * size], &carried[places_[entry.col] * size],
                                     size, nmod_neg(entries_[i], field), field);
      }
    }
    if (!invert_block(block, size, prime)) return k;
  }
  return {};
}

void BlockSolver::multiply(const Level& level, std::vector<uint64_t>& part) const {
  const nmod_t field = field_of(prime_);
  const std::vector<uint64_t> in = part;
  for (size_t row = 0; row < in.size(); ++row) {
    // Three words hold any sum of products, which is then reduced once.
    Uint128 low = 0;
    uint64_t high = 0;
    for (size_t col = 0; col < in.size(); ++col)
      high +=
          __builtin_add_overflow(low, Uint128{level.inverse[row * in.size() + col]} * in[col], &low) ? 1 : 0;
    high %= prime_;
    NMOD_RED3(part[row], high, static_cast<uint64_t>(low >> 64), static_cast<uint64_t>(low), field);
  }
}

void BlockSolver::add_products(const Level& level, size_t side, const std::vector<uint64_t>& numbers,
                               std::vector<uint64_t>& part) const {
  const nmod_t field = field_of(prime_);
  for (const size_t i : level.entries[side]) {
    uint64_t& place = part[places_[system_.entries[i].row]];
    place = nmod_add(place, nmod_mul(entries_[i], numbers[system_.entries[i].col], field), field);
  }
}

void BlockSolver::solve(std::vector<uint64_t>& numbers) const {
  const nmod_t field = field_of(prime_);
  std::vector<uint64_t> part;
  for (const Level& level : levels_) {
    part.clear();
    for (const int32_t unknown : level.unknowns) part.push_back(numbers[unknown]);
    add_products(level, 0, numbers, part);
    multiply(level, part);
    for (const int32_t unknown : level.unknowns) numbers[unknown] = part[places_[unknown]];
  }
  for (auto level = levels_.rbegin() + 1; level < levels_.rend(); ++level) {
    part.assign(level->unknowns.size(), 0);
    add_products(*level, 2, numbers, part);
    multiply(*level, part);
    for (const int32_t unknown : level->unknowns)
      numbers[unknown] = nmod_add(numbers[unknown], part[places_[unknown]], field);
  }
}

}  // namespace wc
