#include "number_table.hpp"

#include <algorithm>
#include <bit>
#include <span>
#include <utility>

namespace wc::python {
namespace {

// Rows may be one list many times over, so their size says nothing of the memory that is free.
constexpr double kMostCellsCopied = 1 << 30;

// The letter by which NumPy calls a kind of number, for a code of the struct module; or 0.
char kind_of_code(std::string_view code) {
  if (code.size() != 1) return 0;
  const auto among = [&](std::string_view codes) { return codes.find(code[0]) != std::string_view::npos; };
  return among("?") ? 'b' : among("bhilq") ? 'i' : among("BHILQ") ? 'u' : among("efd") ? 'f' : '\0';
}

// Nothing for what is not a list or a tuple.
std::span<PyObject*> items_of(PyObject* object) {
  if (!PyList_CheckExact(object) && !PyTuple_CheckExact(object)) return {};
  return {PySequence_Fast_ITEMS(object), static_cast<size_t>(PySequence_Fast_GET_SIZE(object))};
}

}  // namespace

NumberTable::~NumberTable() {
  if (buffer_.obj != nullptr) PyBuffer_Release(&buffer_);
}

bool NumberTable::borrow(nb::handle object) {
  if (PyObject_CheckBuffer(object.ptr()) == 0) return false;
  if (PyObject_GetBuffer(object.ptr(), &buffer_, PyBUF_RECORDS_RO) != 0) {
    PyErr_Clear();
    return false;
  }
  std::string_view code = buffer_.format;
  const bool swapped = code.starts_with(std::endian::native == std::endian::little ? '>' : '<');
  code.remove_prefix(std::min(code.find_first_not_of("@=<>"), code.size()));
  if (buffer_.ndim != 2 || kind_of_code(code) == 0) {
    PyBuffer_Release(&buffer_);
    return false;
  }
  view_ = io::ArrayView{.data = buffer_.buf,
                        .kind = kind_of_code(code),
                        .item_bytes = buffer_.itemsize,
                        .swapped = swapped,
                        .rows = buffer_.shape[0],
                        .cols = buffer_.shape[1],
                        .row_stride = buffer_.strides[0],
                        .col_stride = buffer_.strides[1]};
  return true;
}

bool NumberTable::copy_rows(nb::handle object) {
  const std::span<PyObject*> rows = items_of(object.ptr());
  const size_t cols = rows.empty() ? 0 : items_of(rows[0]).size();
  if (cols == 0) return false;
  if (static_cast<double>(rows.size()) * static_cast<double>(cols) > kMostCellsCopied) {
    over_limit("a list of {} x {} cells is too large; give a NumPy array, a file or --size", rows.size(),
               cols);
  }
  std::vector<std::int8_t> cells(rows.size() * cols);
  std::int8_t* cell = cells.data();
  for (PyObject* row : rows) {
    if (items_of(row).size() != cols) return false;
    for (PyObject* item : items_of(row)) {
      if (!PyLong_Check(item)) return false;
      int overflow = 0;
      const long value = PyLong_AsLongAndOverflow(item, &overflow);
      if (overflow != 0 || !std::in_range<std::int8_t>(value)) return false;
      *cell++ = static_cast<std::int8_t>(value);
    }
  }
  copy_ = std::move(cells);
  const auto width = static_cast<int64_t>(cols);
  view_ = io::ArrayView{.data = copy_.data(),
                        .kind = 'i',
                        .rows = std::ssize(rows),
                        .cols = width,
                        .row_stride = width,
                        .col_stride = 1};
  return true;
}

}  // namespace wc::python
