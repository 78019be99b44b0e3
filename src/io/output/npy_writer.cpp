#include "io/output/npy_writer.hpp"

#include <algorithm>
#include <bit>
#include <cmath>

namespace wc::io {
namespace {

static_assert(std::endian::native == std::endian::little);

double to_double(Approx value) {
  return std::ldexp(value.mantissa, static_cast<int>(std::clamp<int64_t>(value.exponent, -4096, 4096)));
}

void check_fits_double(Approx value) {
  if (std::isinf(to_double(value)))
    bad_input("a count passes 1.8e308, the most that .npy holds; use --format csv or json");
  if (value.mantissa != 0 && !std::isnormal(to_double(value)))
    bad_input("a number is below 2.2e-308, the least that .npy holds; use --format csv or json");
}

template <class T>
void write_raw(Output& output, const T* values, size_t count) {
  output.write({reinterpret_cast<const char*>(values), count * sizeof(T)});
}

}  // namespace

void write_npy_header(Output& output, const std::vector<int64_t>& shape, const Arithmetic& arithmetic) {
  const bool narrow = arithmetic.is_modular() && arithmetic.modulus.fits_32_bits();
  std::string sides;
  for (const int64_t side : shape) sides += fmt::format("{},", side);
  std::string header = fmt::format("{{'descr': '<{}', 'fortran_order': False, 'shape': ({}), }}",
                                   arithmetic.is_approx() ? "f8"
                                   : narrow               ? "u4"
                                                          : "u8",
                                   sides);
  constexpr std::string_view kMagic("\x93NUMPY\x01\x00", 8);
  // The data start at a multiple of 64 bytes.
  header.append(63 - (kMagic.size() + 2 + header.size()) % 64, ' ').push_back('\n');
  const auto length = static_cast<uint16_t>(header.size());
  output.write(kMagic);
  write_raw(output, &length, 1);
  output.write(header);
}

void check_fits_npy(const Numbers& numbers, const Arithmetic& arithmetic) {
  if (const auto* approx = std::get_if<std::vector<Approx>>(&numbers.values)) {
    std::ranges::for_each(*approx, check_fits_double);
    return;
  }
  if (const auto* counts = std::get_if<std::vector<Count>>(&numbers.values)) {
    if (!arithmetic.is_approx())
      bad_input(
          "a number is a fraction, negative or none, and .npy integers cannot be; use --approx, or --format "
          "csv or json");
    for (const Count& count : *counts) {
      if (count.is_approx()) check_fits_double(count.approx());
    }
    return;
  }
  if (!numbers.infinite.empty()) {
    bad_input("a count is infinite, and .npy integers cannot be; use --approx, or --format csv or json");
  }
  const auto* exact = std::get_if<std::vector<Integer>>(&numbers.values);
  if (exact != nullptr && !std::ranges::all_of(*exact, &Integer::fits_ulong_p)) {
    bad_input(
        "a count passes 64 bits, the most that .npy holds; use --mod or --approx, or --format csv or json");
  }
}

void write_npy_values(Output& output, const Numbers& numbers, Context& context) {
  Pulse pulse(context);
  const auto write_all = [&]<class List>(const List& values) {
    using Value = typename List::value_type;
    constexpr size_t kAtOnce = std::is_integral_v<Value> ? 1 << 14 : 1;
    for (size_t i = 0; i < values.size(); i += kAtOnce) {
      pulse(kAtOnce);
      if constexpr (std::is_integral_v<Value>) {
        write_raw(output, &values[i], std::min(kAtOnce, values.size() - i));
      } else if constexpr (std::is_same_v<Value, Integer>) {
        const uint64_t word = values[i].get_ui();
        write_raw(output, &word, 1);
      } else {
        const Count count = numbers.at(i);
        const double real = count.is_infinite() ? INFINITY
                            : count.is_none()   ? NAN
                                                : to_double(count.approx());
        write_raw(output, &real, 1);
      }
    }
  };
  std::visit(write_all, numbers.values);
}

}  // namespace wc::io
