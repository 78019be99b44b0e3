// Files that people take for boards, but that are not read. Each is refused by name, with the way round.
#pragma once

#include <string>
#include <string_view>

namespace wc::io {

/// By their first bytes.
void refuse_foreign_bytes(std::string_view head, const std::string& name);
/// Texts that hold rows of numbers, which would be misread as the board.
void refuse_foreign_text(std::string_view head, const std::string& name);

/// Whether YAML or JSON text gives the key a value.
bool sets_key(std::string_view head, std::string_view key);

}  // namespace wc::io
