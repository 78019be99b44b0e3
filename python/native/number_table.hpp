// A Python table of numbers as memory that C++ may read without the interpreter's lock.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "gil.hpp"
#include "io/array.hpp"

namespace wc::python {

class NumberTable {
 public:
  NumberTable() = default;
  NumberTable(const NumberTable&) = delete;
  ~NumberTable();

  /// False unless the object lends its memory as a two-dimensional array of numbers.
  bool borrow(nb::handle object);
  /// False unless the object is a list of equally long lists, of ints that fit in a byte.
  bool copy_rows(nb::handle object);
  [[nodiscard]] const std::optional<io::ArrayView>& view() const { return view_; }

 private:
  Py_buffer buffer_{};
  std::vector<std::int8_t> copy_;
  std::optional<io::ArrayView> view_;
};

}  // namespace wc::python
