// Gathers the plans for a question, and ranks them.
#pragma once

#include "engines/engine.hpp"
#include "model/question.hpp"

namespace wc::plan {

/// Which plans are of interest.
struct Wishes {
  /// If not empty, only these methods, and those that run the same kernels.
  std::vector<const Method*> forced{};
  /// No plan may run these kernels, itself or through a rewrite.
  std::vector<std::string_view> avoided{};
  /// Whether to go on asking once a plan is cheaper than asking.
  bool exhaustive = false;

  /// For the questions that a rewrite asks.
  [[nodiscard]] Wishes inherited() const { return {.avoided = avoided}; }
};

class Shortlist : public Offers {
 public:
  Shortlist(Wishes wishes, double board_bytes, Context& context)
      : wishes_(std::move(wishes)), board_bytes_(board_bytes), context_(context) {}

  [[nodiscard]] Context& context() const override { return context_; }
  [[nodiscard]] bool wants(const Method& method) const override;
  void add(Plan plan) override;

  [[nodiscard]] const Wishes& wishes() const { return wishes_; }
  /// Of the best plan that may fit; infinite without one.
  [[nodiscard]] double best_seconds() const { return best_seconds_; }

  /// Asks every engine that supports the system's features.
  void ask_engines(const SharedSystem& system);

  /// Those that may fit in memory, quickest first, then the others, smallest first.
  std::vector<Plan> ranked() &&;

 private:
  [[nodiscard]] std::pair<bool, double> rank(const Estimate& estimate) const;

  Wishes wishes_;
  double board_bytes_;
  Context& context_;
  std::vector<Plan> plans_;
  double best_seconds_ = INFINITY;
};

/// The question with its rules lowered.
System system_of(const Question& question, Context& context);

/// From the engines and the rewrites, ranked. The window is not empty.
std::vector<Plan> plans_for(const Question& question, Wishes wishes, Context& context);

/// The first of them, if any.
std::optional<Plan> best_plan(const Question& question, Wishes wishes, Context& context);

/// The best plan for the system of another, from the engines alone.
std::optional<Plan> best_plan(const SharedSystem& system, Wishes wishes, Context& context);

/// Runs the plan, and says in the answer what ran.
Answer carry_out(const Plan& plan, Context& context);

}  // namespace wc::plan
