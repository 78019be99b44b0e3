#pragma once

#include "engines/engine.hpp"

namespace wc::recurrence {

extern const Engine kRecurrence;
extern const Engine kMatrixPower;

}  // namespace wc::recurrence
