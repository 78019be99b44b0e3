#pragma once

#include <optional>

#include "commands.hpp"

namespace wc::cli {

/// The request that the words after the command's name spell; nothing if they ask for help.
std::optional<request::Request> parse_arguments(const CommandSpec& command, std::vector<std::string> words);

}  // namespace wc::cli
