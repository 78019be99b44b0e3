// Every task, from one pass or two.
#pragma once

#include "engines/stages/schedule.hpp"

namespace wc::stages {

struct Schedules {
  Schedule forward;
  Schedule backward;
};

Answer answer_in_stages(const SharedSystem& system, const std::shared_ptr<const Schedules>& schedules,
                        Context& context);

}  // namespace wc::stages
