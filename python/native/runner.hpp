// Runs C++ work without the interpreter's lock, while Ctrl-C, progress and warnings still reach Python.
#pragma once

#include <exception>
#include <functional>
#include <mutex>
#include <string>
#include <vector>

#include "gil.hpp"
#include "model/question.hpp"

namespace wc::python {

class Runner {
 public:
  /// `progress` is a Python callable, or null.
  Runner(const Options& options, nb::object progress);

  /// `work` must touch no Python object. What a signal handler or the callable raises is raised here.
  void run(const std::function<void(Context&)>& work);
  /// For the hint that comes with an infinite count, which in Python is an answer like any other.
  void drop_last_warning();

 private:
  bool goes_on(double done);

  Control control_;
  nb::object progress_;
  Gil gil_;
  std::exception_ptr raised_;
  std::mutex warning_;
  std::vector<std::string> warnings_;
};

/// Calls a helper of the package's Python side.
template <class... Args>
nb::object call_helper(const char* module, const char* name, Args&&... args) {
  return nb::module_::import_(module).attr(name)(std::forward<Args>(args)...);
}

/// Text that may hold a file's name, and so need not be UTF-8.
nb::str lenient_text(std::string_view text);

}  // namespace wc::python
