#include "numbers.hpp"

#include <nanobind/ndarray.h>

#include <cmath>

#include "io/output/reply_writer.hpp"
#include "runner.hpp"

namespace wc::python {
namespace {

nb::object owned(PyObject* object) {
  if (object == nullptr) throw nb::python_error();
  return nb::steal(object);
}

nb::object decimal_class() { return nb::module_::import_("decimal").attr("Decimal"); }

// NumPy takes the buffer over, without a copy.
template <class Word>
nb::object adopt(Buffer<Word>& words, const std::vector<size_t>& shape) {
  auto held = std::make_unique<Buffer<Word>>(std::move(words));
  const nb::capsule owner(held.get(),
                          [](void* buffer) noexcept { delete static_cast<Buffer<Word>*>(buffer); });
  Word* data = held.release()->data();
  return nb::ndarray<nb::numpy, Word>(data, shape.size(), shape.data(), owner).cast();
}

// The numbers themselves, the object made of each, and its places in a list and in an array.
double bytes_as_objects(const Numbers& numbers) {
  constexpr double kIntBytes = 48;
  constexpr double kDecimalBytes = 128;
  const bool approx = std::holds_alternative<std::vector<Approx>>(numbers.values);
  const double each = (approx ? kDecimalBytes : kIntBytes) + 2 * sizeof(PyObject*);
  // An int up to this size comes from Python's own pools, so it cannot reuse the memory that GMP frees.
  constexpr double kMostPooledBytes = 512;
  const auto size = static_cast<double>(numbers.size());
  const double held = io::bytes_of(numbers);
  return held + std::min(held, kMostPooledBytes * size) + each * size;
}

}  // namespace

std::string digits_of(nb::handle integer) {
  int overflow = 0;
  const long small = PyLong_AsLongAndOverflow(integer.ptr(), &overflow);
  if (overflow == 0) return std::to_string(small);
  const nb::object hexadecimal = owned(PyNumber_ToBase(integer.ptr(), 16));
  return Integer(nb::borrow<nb::str>(hexadecimal).c_str(), 0).get_str();
}

nb::object python_integer(const Integer& value) {
  if (value.fits_ulong_p()) return owned(PyLong_FromUnsignedLong(value.get_ui()));
  return owned(PyLong_FromString(value.get_str(16).c_str(), nullptr, 16));
}

nb::object python_count(const Count& count) {
  if (count.is_infinite()) return nb::float_(HUGE_VAL);
  if (count.is_none()) return nb::none();
  if (count.is_fraction()) {
    const Rational fraction = count.fraction();
    return nb::module_::import_("fractions")
        .attr("Fraction")(python_integer(fraction.get_num()), python_integer(fraction.get_den()));
  }
  return count.is_approx() ? decimal_class()(count.to_string().c_str()) : python_integer(count.integer());
}

nb::list python_list(Numbers numbers, Context& caps) {
  constexpr size_t kBetweenSignals = 256;
  const Lease held = caps.reserve(bytes_as_objects(numbers), "the answer as Python objects");
  auto* integers = std::get_if<std::vector<Integer>>(&numbers.values);
  const bool approx = std::holds_alternative<std::vector<Approx>>(numbers.values);
  const nb::object decimal = approx ? decimal_class() : nb::object();
  nb::list list;
  for (size_t i = 0, size = numbers.size(); i < size; ++i) {
    if (i % kBetweenSignals == 0 && PyErr_CheckSignals() != 0) throw nb::python_error();
    caps.poll();
    const Count count = numbers.at(i);
    list.append(approx && count.is_approx() ? decimal(count.to_string().c_str()) : python_count(count));
    // Otherwise the digits of a large atlas would be held twice.
    if (integers != nullptr) (*integers)[i] = Integer();
  }
  return list;
}

nb::list python_distributions(Answer answer, int64_t terms, Context& caps) {
  const nb::list counts = python_list(std::move(answer.numbers), caps);
  nb::list all;
  for (int64_t term = 0; term < terms; ++term) all.append(nb::dict());
  for (size_t i = 0; i < answer.bins.size(); ++i)
    all[answer.bins[i].term][nb::int_(answer.bins[i].value)] = counts[i];
  return all;
}

nb::object python_array(Numbers numbers, const std::vector<size_t>& shape, Context& caps) {
  if (std::ranges::find(numbers.infinite, true) == numbers.infinite.end()) {
    if (auto* words = std::get_if<Buffer<uint32_t>>(&numbers.values)) return adopt(*words, shape);
    if (auto* words = std::get_if<Buffer<uint64_t>>(&numbers.values)) return adopt(*words, shape);
  }
  nb::list sides;
  for (const size_t side : shape) sides.append(side);
  return call_helper("numpy", "array", python_list(std::move(numbers), caps), "O").attr("reshape")(sides);
}

}  // namespace wc::python
