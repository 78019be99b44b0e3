// Gives up and retakes the interpreter's lock. When Python exits, it ends a daemon thread that asks for the
// lock by unwinding its stack, which aborts the process if C++ is on that stack. Here the thread sleeps.
#pragma once

#include <nanobind/nanobind.h>
#include <unistd.h>

namespace wc::python {

namespace nb = nanobind;

class Gil {
 public:
  /// While one lives, other Python threads run.
  class Released {
   public:
    explicit Released(Gil& gil) : gil_(gil) { gil_.release(); }
    Released(const Released&) = delete;
    ~Released() { gil_.retake(); }

   private:
    Gil& gil_;
  };

  /// For a moment of Python within the life of a Released, on the same thread.
  class Retaken {
   public:
    explicit Retaken(Gil& gil) : gil_(gil) { gil_.retake(); }
    Retaken(const Retaken&) = delete;
    ~Retaken() { gil_.release(); }

   private:
    Gil& gil_;
  };

 private:
  void release() { thread_ = PyEval_SaveThread(); }
  void retake() {
    // Not a catch block: entering one while another exception is being handled would abort too.
    struct Sleeper {
      bool ended = true;
      ~Sleeper() {
        if (!ended) return;
        for (;;) pause();
      }
    } sleeper;
    PyEval_RestoreThread(thread_);
    sleeper.ended = false;
  }

  PyThreadState* thread_ = nullptr;
};

}  // namespace wc::python
