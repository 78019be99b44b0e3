// Each worker takes the next line, answers it, and leaves the reply in a ring. Whoever completes the oldest
// reply writes all that are then due. Workers stop reading while the ring is full, which bounds the memory.
#include "request/batch.hpp"

#include <chrono>
#include <condition_variable>
#include <mutex>
#include <shared_mutex>

#include "base/workers.hpp"
#include "io/input.hpp"
#include "io/unicode.hpp"
#include "request/json_request.hpp"

namespace wc::request {
namespace {

// How many replies may wait behind a slow request, and their share of the memory cap.
constexpr int64_t kMostWaiting = 4096;
constexpr double kShareForWaiting = 1.0 / 16;
// A list of cells, taken apart, is some 30 times larger than its text.
constexpr double kShareForLine = 1.0 / 32;

class Batch {
 public:
  Batch(const io::Source& requests, std::optional<double> timeout, io::Output& output, Context& context)
      : context_(context), input_(requests, context), output_(output), timeout_(timeout) {}

  void run() {
    run_workers(context_, workers_, [&](int /*worker*/) {
      while (const std::optional<Job> job = take_job()) deliver(job->number, answer(*job).text);
    });
  }

 private:
  struct Job {
    int64_t number = 0;
    /// Nothing if it was too long to keep.
    std::optional<std::string> line;
  };

  // Unlike Input::next_line, this never waits for a byte past the line's end, which a caller who waits
  // for the reply would not send.
  std::optional<std::string> read_line() {
    std::optional<std::string> line(std::in_place);
    for (std::string_view bytes = input_.peek(1); !bytes.empty(); bytes = input_.peek(1)) {
      const size_t end = bytes.find('\n');
      const std::string_view part = bytes.substr(0, end);
      if (line && static_cast<double>(line->size() + part.size()) > kShareForLine * memory_) line.reset();
      if (line) *line += part;
      input_.skip(std::min(part.size() + 1, bytes.size()));
      if (end != std::string_view::npos) break;
    }
    return line;
  }

  void wait_for_room() {
    std::unique_lock lock(writing_);
    while (taken_ - written_ >= kMostWaiting || waiting_bytes_ > kShareForWaiting * memory_) {
      room_.wait_for(lock, std::chrono::milliseconds(100));
      context_.poll();
    }
  }

  std::optional<Job> take_job() {
    const std::lock_guard lock(reading_);
    wait_for_room();
    while (!input_.peek(1).empty()) {
      context_.poll();
      std::optional<std::string> line = read_line();
      if (!line || !io::trim(*line).empty()) return Job{taken_++, std::move(line)};
    }
    return {};
  }

  JsonReply attempt(const std::string& line, int threads, double memory) {
    const auto goes_on = [this](double /*done*/) {
      context_.poll();
      return true;
    };
    return reply_to(
        line, {.allows_paths = true,
               .control = {.threads = threads, .memory = memory, .timeout = timeout_, .progress = goes_on}});
  }

  // A request first gets its worker's share of the memory. If that is too little, it runs again, alone.
  JsonReply answer(const Job& job) {
    if (!job.line) {
      return error_reply(
          {Error::Kind::limit, fmt::format("the request is longer than {}; name a file for its "
                                           "board, or raise --memory",
                                           spell_bytes(kShareForLine * memory_))});
    }
    std::shared_lock sharing(memory_in_use_);
    JsonReply reply = attempt(*job.line, std::max(1, workers_ / ++busy_), memory_ / workers_);
    --busy_;
    const bool lacked_memory =
        reply.failure == Error::Kind::limit && reply.text.find("--memory") != std::string::npos;
    if (!lacked_memory || workers_ == 1) return reply;
    sharing.unlock();
    const std::lock_guard alone(memory_in_use_);
    return attempt(*job.line, workers_, memory_);
  }

  void deliver(int64_t number, std::string reply) {
    const std::lock_guard lock(writing_);
    // A reply that failed because the batch is ending must not be written.
    context_.poll();
    waiting_bytes_ += static_cast<double>(reply.size());
    ring_[number % kMostWaiting] = std::move(reply);
    if (number != written_) return;
    for (; !ring_[written_ % kMostWaiting].empty(); ++written_) {
      const std::string due = std::exchange(ring_[written_ % kMostWaiting], {});
      waiting_bytes_ -= static_cast<double>(due.size());
      output_.write(due);
    }
    output_.flush();
    room_.notify_one();
  }

  Context& context_;
  io::Input input_;
  io::Output& output_;
  std::optional<double> timeout_;
  int workers_ = context_.control().threads.value_or(usable_cores());
  double memory_ = context_.memory_cap();

  std::mutex reading_;
  int64_t taken_ = 0;

  std::shared_mutex memory_in_use_;
  std::atomic<int> busy_ = 0;

  std::mutex writing_;
  std::condition_variable room_;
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
