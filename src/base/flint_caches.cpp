#include "base/flint_caches.hpp"

#include <flint/flint.h>

namespace wc {

// Not at the end of each call: the caller's thread may be using FLINT too, and would lose its tables.
void free_flint_caches_when_thread_ends() {
  struct Cleaner {
    ~Cleaner() { flint_cleanup(); }
  };
  thread_local const Cleaner cleaner;
}

}  // namespace wc
