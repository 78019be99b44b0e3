#include "io/output/array_writer.hpp"

#include <algorithm>
#include <charconv>

#include "io/output/decimal.hpp"
#include "io/output/npy_writer.hpp"

namespace wc::io {
namespace {

template <class Value>
void write_value(Output& output, const Value& value, Context& context) {
  if constexpr (std::is_integral_v<Value>) {
    std::array<char, 20> digits;
    output.write({digits.data(), std::to_chars(digits.data(), digits.data() + digits.size(), value).ptr});
  } else if constexpr (std::is_same_v<Value, Integer>) {
    value.fits_ulong_p() ? write_value(output, value.get_ui(), context)
                         : write_decimal(output, value, context);
  } else {
    output.write(Count(value).to_string());
  }
}

bool is_nested(Format format) { return format == Format::list || format == Format::json; }

}  // namespace

void write_count(Output& output, Format format, const Count& count, Context& context) {
  const bool is_integer =
      !count.is_infinite() && !count.is_approx() && !count.is_fraction() && !count.is_none();
  const bool quoted = format == Format::json || (format == Format::list && !is_integer && !count.is_approx());
  if (quoted) output.write("\"");
  is_integer&& count.integer() >= 0 ? write_value(output, count.integer(), context)
                                    : output.write(count.to_string());
  if (quoted) output.write("\"");
}

ArrayWriter::ArrayWriter(Output& output, Format format, std::vector<int64_t> shape,
                         const Arithmetic& arithmetic)
    : output_(output),
      format_(format),
      shape_(std::move(shape)),
      arithmetic_(arithmetic),
      index_(shape_.size()) {
  if (shape_.size() > 2 && (format == Format::text || format == Format::csv)) {
    bad_input("an atlas with three axes has no text or CSV form; use --format list, json or npy");
  }
}

double ArrayWriter::least_bytes() const {
  double bytes = format_ == Format::npy ? 4 : 2;
  for (const int64_t side : shape_) bytes *= static_cast<double>(side);
  return bytes;
}

void ArrayWriter::start() {
  if (std::exchange(started_, true)) return;
  if (format_ == Format::npy) write_npy_header(output_, shape_, arithmetic_);
  if (is_nested(format_) && !shape_.empty()) output_.write("[");
}

void ArrayWriter::append_separator() {
  if (!std::exchange(written_, true)) {
    for (size_t axis = 1; is_nested(format_) && axis < shape_.size(); ++axis) output_.write("[");
    return;
  }
  size_t wrapped = 0;
  for (size_t axis = shape_.size() - 1; ++index_[axis] == shape_[axis]; --axis, ++wrapped) index_[axis] = 0;
  if (is_nested(format_)) return output_.write(wrapped == 0 ? "," : wrapped == 1 ? "],[" : "]],[[");
  output_.write(wrapped > 0 ? "\n" : format_ == Format::csv ? "," : " ");
}

void ArrayWriter::append(const Numbers& numbers, Context& context) {
  if (format_ == Format::npy) check_fits_npy(numbers, arithmetic_);
  start();
  if (format_ == Format::npy) return write_npy_values(output_, numbers, context);
  Pulse pulse(context);
  const auto append_all = [&](const auto& values) {
    for (size_t i = 0; i < values.size(); ++i) {
      pulse(arithmetic_.is_exact() ? 256 : 1);
      append_separator();
      if (numbers.is_infinite(i) || std::holds_alternative<std::vector<Count>>(numbers.values)) {
        write_count(output_, format_, numbers.at(i), context);
        continue;
      }
      if (format_ == Format::json) output_.write("\"");
      write_value(output_, values[i], context);
      if (format_ == Format::json) output_.write("\"");
    }
  };
  std::visit(append_all, numbers.values);
}

void ArrayWriter::finish() {
  start();
  if (format_ == Format::npy) return;
  if (is_nested(format_) && written_) {
    output_.write(std::string(shape_.size(), ']'));
  } else if (is_nested(format_)) {
    for (int64_t row = 0; row < shape_[0]; ++row) output_.write(row == 0 ? "[]" : ",[]");
    output_.write("]");
  }
  if (format_ == Format::list || (written_ && format_ != Format::json)) output_.write("\n");
}

}  // namespace wc::io
