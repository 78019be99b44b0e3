// This file stands alone, because Eigen is slow to compile.
#include <Eigen/SparseCholesky>
#include <Eigen/SparseLU>
#include <functional>

#include "arith/float_solver.hpp"
#include "arith/weights.hpp"

namespace wc {
namespace {

// Residuals are taken in wider floats, so that refining gains digits that a double factorisation lacks.
using Wide = long double;
using WideVector = Eigen::Matrix<Wide, Eigen::Dynamic, 1>;
using WideMatrix = Eigen::SparseMatrix<Wide>;
using Inverse = std::function<WideVector(const WideVector&)>;

constexpr Wide kWideRounding = 8 * std::numeric_limits<Wide>::epsilon();
constexpr int kMostRefinements = 4;

Wide wide_of(Approx value, int64_t less = 0) {
  return std::ldexp(Wide{value.mantissa},
                    static_cast<int>(std::clamp<int64_t>(value.exponent - less, -(1 << 15), 1 << 15)));
}

Wide wide_of(const Rational& value) {
  const Approx near = approx_of(value);
  const Rational rest = value - rational_of(near);
  return wide_of(near) + sgn(rest) * wide_of(approx_of(Rational(abs(rest))));
}

// Empty if the factorisation breaks down.
template <class Factors>
Inverse inverse_by(const WideMatrix& matrix) {
  using Real = typename Factors::Scalar;
  const auto factors = std::make_shared<Factors>(matrix.cast<Real>().eval());
  if (factors->info() != Eigen::Success) return {};
  return [factors](const WideVector& b) -> WideVector {
    const Wide scale = std::max(b.cwiseAbs().maxCoeff(), std::numeric_limits<Wide>::min());
    const Eigen::Matrix<Real, Eigen::Dynamic, 1> x = factors->solve((b / scale).cast<Real>().eval());
    return scale * x.template cast<Wide>();
  };
}

// Most random walks are reversible: scaling the columns makes their matrix symmetric, and half the work.
Inverse symmetric_inverse(const WideMatrix& matrix) {
  constexpr Wide kWidestScale = 1e30;
  WideVector scales = WideVector::Zero(matrix.cols());
  scales[0] = 1;
  std::vector<Eigen::Index> queue{0};
  for (size_t next = 0; next < queue.size(); ++next) {  // NOLINT(modernize-loop-convert): it grows
    const Eigen::Index col = queue[next];
    for (WideMatrix::InnerIterator entry(matrix, col); entry; ++entry) {
      const Wide scale = entry.value() * scales[col] / matrix.coeff(col, entry.row());
      if (!(scale < kWidestScale && scale > 1 / kWidestScale)) return {};
      if (scales[entry.row()] == 0) scales[entry.row()] = scale, queue.push_back(entry.row());
      if (std::abs(scale / scales[entry.row()] - 1) > 1e-14) return {};
    }
  }
  const Inverse inverse =
      inverse_by<Eigen::SimplicialLDLT<Eigen::SparseMatrix<double>>>(matrix * scales.asDiagonal());
  if (!inverse) return {};
  return [=](const WideVector& b) -> WideVector { return inverse(b).cwiseProduct(scales); };
}

}  // namespace

class FloatSolver::Parts {
 public:
  Parts(const SparseSystem& system, Context& context) : context_(context), matrix_(system.size, system.size) {
    const auto size = static_cast<double>(system.size);
    const auto entries = static_cast<double>(system.entries.size());
    // The fill of a board on two axes.
    lease_ = context.reserve(80 * entries + 40 * (entries + size) * std::log2(size),
                             "solving for the sums round these cycles");
    std::vector<Wide> values;
    for (const Rational& value : system.values) values.push_back(wide_of(value));
    std::vector<Eigen::Triplet<Wide>> triplets;
    triplets.reserve(system.size + system.entries.size());
    for (int32_t i = 0; i < system.size; ++i) triplets.emplace_back(i, i, 1);
    for (const SparseSystem::Entry& entry : system.entries)
      triplets.emplace_back(entry.row, entry.col, -values[entry.value]);
    matrix_.setFromTriplets(triplets.begin(), triplets.end());
  }

  /// Tries ever dearer factorisations until `accepts` a solution and its error bound.
  template <class Accepts>
  std::optional<WideVector> solve(const WideVector& b, Accepts accepts) {
    for (; inverse_ || factor_again(); inverse_ = nullptr) {
      WideVector x = inverse_(b);
      for (int round = 0; round < kMostRefinements && x.allFinite(); ++round) {
        context_.poll();
        x += inverse_(b - matrix_ * x);
        // What the residual may hide: the rounding of the entries, and terms of b that underflowed.
        const WideVector doubt = ((b - matrix_ * x).cwiseAbs() + kWideRounding * (x.cwiseAbs() + b)).array() +
                                 std::numeric_limits<Wide>::min();
        if (accepts(x, doubt)) return x;
      }
    }
    return {};
  }

  // The inverse has no negative entry. So any y with (I - A) y >= doubt bounds the error, however y was
  // found.
  [[nodiscard]] bool is_accurate(const WideVector& x, const WideVector& doubt) const {
    const WideVector bound = 2 * inverse_(doubt);
    return ((matrix_ * bound).array() >= doubt.array()).all() &&
           (bound.array() <= kFloatSolveAccuracy * x.array()).all();
  }

 private:
  bool factor_again() {
    while (!inverse_ && tries_ < 3) {
      context_.poll();
      inverse_ = ++tries_ == 1 ? symmetric_inverse(matrix_)
                 : tries_ == 2 ? inverse_by<Eigen::SparseLU<Eigen::SparseMatrix<double>>>(matrix_)
                               : inverse_by<Eigen::SparseLU<WideMatrix>>(matrix_);
    }
    return static_cast<bool>(inverse_);
  }

  Context& context_;
  Lease lease_;
  /// I - A.
  WideMatrix matrix_;
  Inverse inverse_;
  int tries_ = 0;
};

FloatSolver::FloatSolver(const SparseSystem& system, Context& context)
    : system_(system), parts_(std::make_unique<Parts>(system, context)) {}

FloatSolver::~FloatSolver() = default;

// If (I - A) x is positive, then the series converges exactly when x is.
std::optional<bool> FloatSolver::converges() {
  if (const std::optional<bool> by_sums = system_.converges_by_sums()) return by_sums;
  const auto x =
      parts_->solve(WideVector::Ones(system_.size),
                    [](const WideVector& /*x*/, const WideVector& doubt) { return doubt.maxCoeff() < 0.5; });
  return x ? std::optional(x->minCoeff() > 0) : std::nullopt;
}

bool FloatSolver::solve(std::vector<Approx>& numbers) {
  std::optional<int64_t> exponent;
  for (const Approx number : numbers) {
    if (number.mantissa != 0) exponent = std::max(exponent, std::optional(number.exponent));
  }
  if (!exponent) return true;
  WideVector b(system_.size);
  for (Eigen::Index i = 0; i < b.size(); ++i) b[i] = wide_of(numbers[i], *exponent);
  const auto x = parts_->solve(
      b, [&](const WideVector& own, const WideVector& doubt) { return parts_->is_accurate(own, doubt); });
  for (Eigen::Index i = 0; x && i < b.size(); ++i) {
    int more = 0;
    const auto half = static_cast<double>(std::frexp((*x)[i], &more));
    numbers[i] =
        half == 1 ? ApproxRing::from(0.5, *exponent + more + 1) : ApproxRing::from(half, *exponent + more);
  }
  return x.has_value();
}

}  // namespace wc
