// Counts simple routes with `four` moves by a frontier whose states need no keys: a state is a set of
// occupied ports and the rank of a pattern, and its count has a fixed place in an array.
#pragma once

#include "base/share.hpp"
#include "engines/engine.hpp"
#include "engines/simple/ranked/batch.hpp"

namespace wc::simple {

/// `bytes` is for wide limbs as far as they may fit, and `least_bytes` for one residue.
Estimate ranked_estimate(const Sweep& sweep, const Arithmetic& arithmetic, const Context& context);

/// The widest open board whose routes from corner to corner can be counted within the cap.
int widest_open_board(const Context& context);

/// The routes of one move or more, whatever their length: a residue if the arithmetic is modular.
/// It charges its own memory.
Integer ranked_count(Sweep sweep, const Arithmetic& arithmetic, Context& context, Share share = {});

/// Number n counts the routes of n moves, for n from 1 up to the graph's limit; reduce it if the arithmetic
/// is modular. The graph has links, and at most kMostSkipWeight nodes. It takes the memory of one residue.
std::vector<Integer> ranked_counts_by_length(const Graph& graph, const Arithmetic& arithmetic,
                                             Context& context, Share share);
double sweeps_by_length(const Graph& graph, const Arithmetic& arithmetic);

/// `run_sweep` with as many threads as fit. It charges the memory, or says what would fit.
Integer sweep_within_cap(const Sweep& sweep, Digits digits, Context& context, Share share);
/// One sweep over the board: the unit of work. With limbs, the count is modulo 2^(31 * limbs).
Integer run_sweep(const Sweep& sweep, Digits digits, int threads, Context& context, Share share);
/// The peak memory of `run_sweep`.
double sweep_bytes(const Sweep& sweep, Digits digits, int threads, const Context& context);
/// The time of `run_sweep` on one thread.
Work sweep_work(const Sweep& sweep, Digits digits);

}  // namespace wc::simple
