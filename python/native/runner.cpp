#include "runner.hpp"

namespace wc::python {

Runner::Runner(const Options& options, nb::object progress)
    : control_(control_of(options)), progress_(std::move(progress)) {}

bool Runner::goes_on(double done) {
  const Gil::Retaken retaken(gil_);
  try {
    if (PyErr_CheckSignals() != 0) throw nb::python_error();
    if (progress_.is_valid()) progress_(done);
    return true;
  } catch (const nb::python_error&) {
    raised_ = std::current_exception();
    return false;
  }
}

void Runner::run(const std::function<void(Context&)>& work) {
  Control control = control_;
  control.progress = [this](double done) { return !raised_ && goes_on(done); };
  control.warn = [this](std::string_view message) {
    const std::lock_guard lock(warning_);
    warnings_.emplace_back(message);
  };
  try {
    const Gil::Released released(gil_);
    Context context(std::move(control));
    work(context);
  } catch (const Error&) {
    if (!raised_) throw;
  }
  if (raised_) std::rethrow_exception(std::exchange(raised_, {}));
  for (const std::string& message : std::exchange(warnings_, {})) {
    call_helper("waycount._errors", "warn", lenient_text(message));
  }
}

void Runner::drop_last_warning() {
  if (!warnings_.empty()) warnings_.pop_back();
}

nb::str lenient_text(std::string_view text) {
  PyObject* decoded =
      PyUnicode_DecodeUTF8(text.data(), static_cast<Py_ssize_t>(text.size()), "backslashreplace");
  if (decoded == nullptr) throw nb::python_error();
  return nb::steal<nb::str>(decoded);
}

}  // namespace wc::python
