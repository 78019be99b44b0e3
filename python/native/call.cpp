#include "call.hpp"

#include <cmath>

#include "numbers.hpp"
#include "request/keyword.hpp"
#include "request/show.hpp"

namespace wc::python {
namespace {

using request::Value;

std::string_view utf8_of(nb::handle text) {
  Py_ssize_t size = 0;
  const char* bytes = PyUnicode_AsUTF8AndSize(text.ptr(), &size);
  if (bytes == nullptr) {
    PyErr_Clear();
    bad_input("a keyword or its value is not valid Unicode text; remove any lone surrogates");
  }
  return {bytes, static_cast<size_t>(size)};
}

Value value_of(nb::handle object, std::string_view keyword, int depth = 0) {
  PyObject* raw = object.ptr();
  if (object.is_none()) return {};
  if (PyBool_Check(raw)) return {raw == Py_True ? Value::Kind::yes : Value::Kind::no};
  if (PyLong_Check(raw)) return {Value::Kind::number, digits_of(object)};
  if (PyUnicode_Check(raw)) return {Value::Kind::text, std::string(utf8_of(object))};
  if (PyFloat_Check(raw)) {
    const double number = PyFloat_AsDouble(raw);
    if (std::isfinite(number) && std::abs(number) >= 0x1p53) {
      bad_input("{}: the float {} may have been rounded; give an int, like 10**18 + 9", keyword, number);
    }
    return {Value::Kind::number, fmt::format("{}", number)};
  }
  if (!PyList_Check(raw) && !PyTuple_Check(raw)) {
    return value_of(call_helper("waycount._inputs", "plain_value", object, lenient_text(keyword)), keyword,
                    depth);
  }
  if (depth == Value::kDeepest) bad_input("{} holds lists that nest too deeply", keyword);
  Value list{Value::Kind::list};
  for (const nb::handle item : object) list.items.push_back(value_of(item, keyword, depth + 1));
  return list;
}

// The argument that request::source_of reads as this source.
std::string as_typed(io::Source source) {
  if (!source.text)
    return source.name.find_first_of("[{") < source.name.find('/') ? "./" + source.name : source.name;
  if (source.text->find('\n') == std::string::npos) *source.text += '\n';
  return std::move(*source.text);
}

std::optional<io::Source> borrow_or_name(NumberTable& array, nb::handle object, std::string_view what) {
  if (array.copy_rows(object)) return {};
  // A subclass or a look-alike may mean more than its memory says, as a masked array does.
  if (std::string_view(Py_TYPE(object.ptr())->tp_name) == "numpy.ndarray" && array.borrow(object)) return {};
  const nb::object plain = call_helper("waycount._inputs", "plain_table", object, lenient_text(what));
  if (array.borrow(plain)) return {};
  return source_from(plain, what);
}

}  // namespace

io::Source source_from(nb::handle object, std::string_view what) {
  const nb::object found = call_helper("waycount._inputs", "source_of", object, lenient_text(what));
  const nb::object kind = found[0];
  std::string bytes = bytes_of(nb::object(found[1]));
  if (utf8_of(kind) == "path") return {std::move(bytes)};
  if (utf8_of(kind) == "content") return {std::string(what), std::move(bytes)};
  return request::source_of(bytes, what);
}

std::string bytes_of(nb::handle bytes) {
  const auto held = nb::cast<nb::bytes>(bytes);
  return {held.c_str(), held.size()};
}

bool takes_table(const request::Option& option) {
  return (option.traits & request::kNamesFile) != 0 && !option.value.empty();
}

Call::Call(request::Command command, nb::handle board, const nb::dict& keywords) {
  request.command = command;
  if (!board.is_none()) request.board.drawing = borrow_or_name(board_, board, "the board");
  for (const auto [keyword, value] : keywords) apply_keyword(utf8_of(keyword), value);
}

void Call::apply_keyword(std::string_view keyword, nb::handle value) {
  if (keyword == "progress") {
    if (value.is_none()) return;
    if (PyCallable_Check(value.ptr()) == 0)
      bad_input("progress must be a function of the share that is done");
    progress = nb::borrow(value);
    return;
  }
  if (keyword == "scenarios" && request.command == request::kCount) {
    if (!value.is_none()) request.scenarios = source_from(value, keyword);
    return;
  }
  if (request.command == request::kExplain && PyUnicode_Check(value.ptr()) &&
      request::take_explain_operand(request, keyword, std::string(utf8_of(value)))) {
    return;
  }
  const request::Option& option = request::option_for_keyword(keyword, request.command);
  if (value.is_none()) return;
  if (option.flag == "--costs") {
    request.board.costs = borrow_or_name(costs_, value, keyword);
  } else if (option.flag == "--values") {
    request.board.values = borrow_or_name(values_, value, keyword);
  } else if (option.flag == "--n" && PyRange_Check(value.ptr())) {
    if (nb::len(value) == 0 || !nb::int_(1).equal(value.attr("step")))
      bad_input("n must be a range with a step of 1 that is not empty");
    option.apply(request, digits_of(value[0]) + ".." + digits_of(value[nb::len(value) - 1]));
  } else if (takes_table(option)) {
    option.apply(request, as_typed(source_from(value, keyword)));
  } else {
    request::apply_value(option, value_of(value, keyword), request);
  }
}

void Call::run(const std::function<void(const request::Request&, Context&)>& work) {
  runner.emplace(request.options, progress).run([&](Context& context) {
    request::BoardSpec& spec = request.board;
    if (board_.view())
      spec.ready_drawing = io::board_from_array(*board_.view(), "the board", spec.reading, context);
    if (costs_.view()) {
      spec.ready_costs =
          std::make_shared<const Costs>(io::costs_from_array(*costs_.view(), "costs", context));
    }
    if (values_.view())
      spec.ready_values =
          std::make_shared<const CellValues>(io::values_from_array(*values_.view(), "values", context));
    work(request, context);
  });
}

}  // namespace wc::python
