// The commands of the command line.
#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "io/output/output.hpp"
#include "request/request.hpp"

namespace wc::cli {

struct CommandSpec {
  std::string_view name;
  request::Command bit;
  /// As the usage line shows them.
  std::string_view operands;
  std::string_view summary;
  std::string_view examples;
  /// Puts the words that are not options into the request.
  void (*take_operands)(request::Request&, const std::vector<std::string>&);
  void (*run)(const request::Request&, io::Output&, Context&);
};

std::span<const CommandSpec> all_commands();
/// Throws for an unknown name, suggesting the nearest.
const CommandSpec& command_named(std::string_view name);

}  // namespace wc::cli
