#pragma once

namespace wc {

/// FLINT and MPFR keep tables for each thread, which leak unless the thread frees them before it ends.
void free_flint_caches_when_thread_ends();

}  // namespace wc
