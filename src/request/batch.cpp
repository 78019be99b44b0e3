// Each worker takes the next line, answers it, and leaves the reply in a ring. Whoever completes the oldest
// reply writes all that are then due. Workers stop reading while the ring is full, which bounds the memory.
#include "request/batch.hpp"

#include <chrono>
#include <condition_variable>
#include <mutex>
#include <shared_mutex>

#include "base/operating_system.hpp"
#include "base/unicode.hpp"
#include "base/workers.hpp"
#include "io/input.hpp"
#include "request/json_request.hpp"

namespace wc::request {
namespace {

// How many replies may wait behind a slow request.
constexpr int64_t kMostWaiting = 4096;
// The shares of the memory cap for those replies, and for all the lines that the workers hold.
constexpr double kShareForWaiting = 1.0 / 16;
constexpr double kShareForLines = 1.0 / 32;
// After a request this slow, returning its memory to the system costs next to nothing.
constexpr auto kTimeWorthATrim = std::chrono::milliseconds(5);

class Batch {
 public:
  Batch(const io::Source& requests, std::optional<double> timeout, io::Output& output, Context& context)
      : context_(context), input_(requests, context), output_(output), timeout_(timeout) {}

  void run() {
    run_workers(context_, workers_, [&](int /*worker*/) {
      while (const std::optional<Job> job = take_job()) serve(*job);
    });
  }

 private:
  struct Job {
    int64_t number = 0;
    /// Nothing if it was too long to keep.
    std::optional<std::string> line;
  };

  // Unlike Input::next_line, this never waits for a byte past the line's end, which a caller who waits
  // for the reply would not send. So CRLF ends two lines, and the second is empty.
  std::optional<std::string> read_line() {
    std::optional<std::string> line(std::in_place);
    for (std::string_view bytes = input_.peek(1); !bytes.empty(); bytes = input_.peek(1)) {
      const size_t end =
          std::ranges::find_if(bytes, [](char byte) { return byte == '\n' || byte == '\r'; }) - bytes.begin();
      const std::string_view part = bytes.substr(0, end);
      if (line && static_cast<double>(line->size() + part.size()) > kShareForLines * memory_) line.reset();
      if (line) *line += part;
      input_.skip(std::min(part.size() + 1, bytes.size()));
      if (end < bytes.size()) break;
    }
    return line;
  }

  void wait_for_room() {
    std::unique_lock lock(writing_);
    wait(lock, [&] {
      return taken_ - written_ < kMostWaiting && static_cast<double>(line_bytes_) <= kShareForLines * memory_;
    });
  }

  template <class Ready>
  void wait(std::unique_lock<std::mutex>& lock, Ready ready) {
    while (!changed_.wait_for(lock, std::chrono::milliseconds(100), ready)) context_.poll();
  }

  std::optional<Job> take_job() {
    const std::lock_guard lock(reading_);
    wait_for_room();
    while (!input_.peek(1).empty()) {
      context_.poll();
      std::optional<std::string> line = read_line();
      if (line && trim(*line).empty()) continue;
      if (line) line_bytes_ += std::ssize(*line);
      return Job{taken_++, std::move(line)};
    }
    return {};
  }

  JsonReply attempt(const std::string& line, int threads, double memory) {
    const auto goes_on = [this](double /*done*/) {
      context_.poll();
      return true;
    };
    const auto started = std::chrono::steady_clock::now();
    JsonReply reply = reply_to(line, {.allows_paths = true,
                                      .control = {.threads = threads,
                                                  .memory = memory,
                                                  .timeout = timeout_,
                                                  .progress = goes_on,
                                                  .memory_is_obtainable = true,
                                                  .maps_files = context_.control().maps_files}});
    if (std::chrono::steady_clock::now() - started > kTimeWorthATrim) os::trim_heap();
    return reply;
  }

  // A request first gets its worker's share of the memory. If that is too little, or its reply is too large
  // to wait, it runs again when its turn has come, alone.
  void serve(const Job& job) {
    if (!job.line) {
      const std::string message =
          fmt::format("the request is longer than {}; name a file for its board, or raise --memory",
                      spell_bytes(kShareForLines * memory_));
      while (!deliver(job, error_reply({Error::Kind::limit, message}).text)) wait_for_turn(job);
      return;
    }
    if (serve_with_share(job)) return;
    wait_for_turn(job);
    const std::lock_guard alone(memory_in_use_);
    deliver(job, attempt(*job.line, workers_, memory_).text);
  }

  bool serve_with_share(const Job& job) {
    const std::shared_lock sharing(memory_in_use_);
    JsonReply reply = attempt(*job.line, std::max(1, workers_ / ++busy_), memory_ / workers_);
    --busy_;
    const bool lacked_memory =
        reply.failure == Error::Kind::limit && reply.text.find("memory") != std::string::npos;
    return (!lacked_memory || workers_ == 1) && deliver(job, std::move(reply.text));
  }

  void wait_for_turn(const Job& job) {
    std::unique_lock lock(writing_);
    wait(lock, [&] { return written_ == job.number; });
  }

  // False if the reply is not due and has no room to wait.
  bool deliver(const Job& job, std::string reply) {
    const std::lock_guard lock(writing_);
    // A reply that failed because the batch is ending must not be written.
    context_.poll();
    const auto bytes = static_cast<double>(reply.size());
    if (job.number != written_ && waiting_bytes_ + bytes > kShareForWaiting * memory_) return false;
    waiting_bytes_ += bytes;
    if (job.line) line_bytes_ -= std::ssize(*job.line);
    ring_[job.number % kMostWaiting] = std::move(reply);
    for (; !ring_[written_ % kMostWaiting].empty(); ++written_) {
      const std::string due = std::exchange(ring_[written_ % kMostWaiting], {});
      waiting_bytes_ -= static_cast<double>(due.size());
      output_.write(due);
    }
    output_.flush();
    changed_.notify_all();
    return true;
  }

  Context& context_;
  io::Input input_;
  io::Output& output_;
  std::optional<double> timeout_;
  int workers_ = std::min(context_.control().threads.value_or(usable_cores()), threads_with_room());
  double memory_ = context_.memory_cap();

  std::mutex reading_;
  int64_t taken_ = 0;
  std::atomic<int64_t> line_bytes_ = 0;

  std::shared_mutex memory_in_use_;
  std::atomic<int> busy_ = 0;

  std::mutex writing_;
  std::condition_variable changed_;
  std::vector<std::string> ring_ = std::vector<std::string>(kMostWaiting);
  int64_t written_ = 0;
  double waiting_bytes_ = 0;
};

}  // namespace

void run_batch(const io::Source& requests, std::optional<double> timeout, io::Output& output,
               Context& context) {
  Batch(requests, timeout, output, context).run();
}

}  // namespace wc::request
