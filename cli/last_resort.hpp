// Ends the process at once, even inside a blocked read or a long GMP call, and leaves no partial file.
#pragma once

#include <optional>
#include <string>

namespace wc::cli {

/// Ctrl-C exits with 130, GMP or FLINT running out of memory with 3, and a mapped file that shrinks with 1.
/// A closed pipe becomes a write error.
void install_last_resorts();
/// The file to remove on such an exit.
void remove_on_exit(const std::string& draft);
/// Exits with 3 shortly after the timeout, if no poll has noticed it by then.
void enforce_timeout(double seconds);

}  // namespace wc::cli
