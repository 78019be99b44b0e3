// Help, derived from the tables of commands and options.
#pragma once

#include "commands.hpp"

namespace wc::cli {

std::string overview();
std::string help_for(const CommandSpec& command);

}  // namespace wc::cli
