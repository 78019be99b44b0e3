// The JSON commands that only the page asks for. They are no part of the public interface.
#pragma once

#include "request/json_request.hpp"

namespace wc::web {

std::span<const request::JsonCommand> page_commands();

}  // namespace wc::web
