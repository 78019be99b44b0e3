// What an engine offers the planner: plans, each with its price and the work that it has prepared.
#pragma once

#include <cmath>
#include <functional>
#include <span>
#include <string>
#include <string_view>

#include "base/context.hpp"
#include "base/work.hpp"
#include "system/system.hpp"

namespace wc {

struct Method {
  /// For `--method` and the reply.
  std::string_view name;
  /// Completes "it answers ...".
  std::string_view scope;
  /// One or two sentences for `explain`.
  std::string_view idea;
  /// Set if it runs the same code as the method of this name, so that neither can check the other.
  std::string_view same_as{};

  [[nodiscard]] std::string_view kernel() const { return same_as.empty() ? name : same_as; }
};

struct Estimate {
  /// Of all the threads together.
  Work work{};
  /// The peak, the answer included and the board not. It is never too low, and may be far too high.
  double bytes = 0;
  /// Without this much the plan is not tried. A plan charges the context itself, as it grows.
  double least_bytes = 0;
  /// Added to the message when the plan does not fit, like "a board 19 wide would fit".
  std::string advice{};
  int threads = 1;
  /// Whether the work is sure to be done. If not, it is a bound or a guess, and walls may spare most of it.
  bool is_firm = true;
  /// For a plan that will probably finish early: it goes before any rival that needs more seconds than this.
  double preferred_beyond = INFINITY;

  [[nodiscard]] double seconds() const { return work.seconds() / threads; }
};

/// How to make room for `bytes` more: the advice, and a higher cap if this machine could meet one.
inline std::string ways_to_fit(const std::string& advice, double bytes, const Context& context) {
  if (!context.could_raise_cap_to(bytes)) return advice.empty() ? "ask a smaller question" : advice;
  return advice.empty() ? "raise --memory" : advice + ", or raise --memory";
}

struct Plan {
  const Method* method = nullptr;
  Estimate estimate;
  /// It owns or shares all that it needs.
  std::function<Answer(Context&)> run;
  /// If set, the same plan under another modulus of at most 2^32, for joining residues.
  std::function<Answer(Modulus, Context&)> run_modulo{};
  /// Whether it reads the rules from `System::layers`.
  bool uses_layers = false;
  /// Whether it pays for every state, though the rules and the walls may let routes come to very few.
  bool pays_for_all_states = false;
  /// For a lazy plan: the same, but it gives up after about this much work.
  std::function<std::optional<Answer>(double seconds, Context&)> run_briefly{};
  /// What it was made for. The planner sets it.
  SharedSystem system{};
};

/// Collects the plans for one system.
class Offers {
 public:
  virtual ~Offers() = default;

  [[nodiscard]] virtual Context& context() const = 0;
  /// Ask before preparing a plan: another method may be forced, or a plan in hand cost less than asking.
  [[nodiscard]] virtual bool wants(const Method& method) const = 0;
  virtual void add(Plan plan) = 0;
};

struct Engine {
  std::span<const Method* const> methods;
  /// The features that it supports.
  unsigned takes;
  /// Adds a plan for each wanted method that applies. The window is not empty.
  void (*offer)(const SharedSystem& system, Offers& offers);
};

}  // namespace wc
