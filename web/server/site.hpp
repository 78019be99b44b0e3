// The playground's routes: the page's files, and /ask.
#pragma once

#include "base/context.hpp"
#include "http.hpp"

namespace wc::web {

/// Each request runs under `caps`.
Site playground(const Control& caps);

}  // namespace wc::web
