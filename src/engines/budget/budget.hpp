// Costs on moves that only go forward, a few rows at a time.
#pragma once

#include "engines/engine.hpp"

namespace wc::budget {

/// `--budget`, `--total` and `--total-mod`.
extern const Engine kBudgetRows;
/// `--cheapest` and `--richest`.
extern const Engine kBestRows;

/// Whether one pass over the rows gives the task's numbers.
inline bool takes_one_pass(Task task) {
  return task == Task::count || task == Task::arrivals || task == Task::departures ||
         task == Task::series_along;
}

}  // namespace wc::budget
