#include "plan/brief.hpp"

#include "plan/planner.hpp"

namespace wc::plan {
namespace {

// About as long as a person waits without wondering, and the memory that can be filled in that time.
constexpr double kBriefSeconds = 1;
constexpr double kBriefBytes = 512 << 20;

}  // namespace

bool briefly(Context& context, const std::function<void(Context&)>& work) {
  Context brief({.threads = context.control().threads,
                 .memory = std::min(kBriefBytes, context.memory_cap()),
                 .timeout = kBriefSeconds,
                 .progress =
                     [&](double /*done*/) {
                       context.poll();
                       return true;
                     },
                 .simd = context.simd()});
  try {
    work(brief);
    return true;
  } catch (const Error& error) {
    if (error.kind() != Error::Kind::limit && error.kind() != Error::Kind::input) throw;
    // The timeout may have been the caller's own.
    context.poll();
    return false;
  }
}

Answer solve_if_quick(const Question& question, Context& brief) {
  if (!question.window.empty()) {
    const Estimate estimate = choose(question, brief).estimate;
    if (estimate.is_firm && estimate.seconds() > kBriefSeconds / 2) over_limit("it would take too long");
  }
  return solve(question, brief);
}

}  // namespace wc::plan
