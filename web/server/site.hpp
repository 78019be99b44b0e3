// What the server answers: the page's files, and JSON requests at /ask.
#pragma once

#include <httplib.h>

#include "base/context.hpp"

namespace wc::web {

/// Every request works under a copy of `caps`.
void set_up_site(httplib::Server& server, const Control& caps);

}  // namespace wc::web
