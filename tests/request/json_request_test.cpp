// The command's own behaviour is in tests/cli/test_batch.py. These run under the sanitizers too.
#include "request/json_request.hpp"

#include <gtest/gtest.h>

#include <random>

#include "request/batch.hpp"
#include "support/questions.hpp"

namespace wc::request {
namespace {

bool mentions(const JsonReply& reply, std::string_view words) {
  return reply.text.find(words) != std::string::npos;
}

TEST(JsonRequest, RefusesPathsUnlessTheyAreAllowed) {
  for (const char* key : {"board", "costs", "closed", "spans"}) {
    const std::string request = fmt::format(R"({{"command":"count","size":"2x2","{}":"missing.txt"}})", key);
    EXPECT_TRUE(mentions(reply_to(request, {}), "files cannot be read here")) << key;
  }
  EXPECT_TRUE(
      mentions(reply_to(R"({"command":"align","a":"x","b":"y","files":true})", {}), "cannot be read here"));
  EXPECT_EQ(reply_to(R"({"command":"count","board":"missing.txt"})", {.allows_paths = true}).failure,
            Error::Kind::io);
}

TEST(JsonRequest, RunsTheCommandsOfItsServiceUnderTheLowerCaps) {
  const JsonCommand caps{
      "caps", kCount, [](const Request& /*request*/, io::Output& output, Context& context) {
        output.write(fmt::format("{} {}", *context.control().threads, context.memory_cap()));
      }};
  const Service service{.control = {.threads = 4, .memory = 10000}, .more_commands = {&caps, 1}};
  EXPECT_EQ(reply_to(R"({"command":"caps","threads":2,"memory":20000})", service).text, "2 10000");
}

TEST(JsonRequest, GivesOneLineForAnyDamagedRequest) {
  const std::string whole =
      R"({"id":{"a":[1,{}]},"command":"atlas","board":["..","\u002e#"],"via":[[0,1],"0,0"],"mod":1e3,"steps":null})";
  const Service service{.control = {.memory = 1 << 20, .timeout = 0.1}};
  ASSERT_FALSE(reply_to(whole, service).failure);
  std::mt19937 random(1);
  for (int trial = 0; trial < test::trials(3000); ++trial) {
    std::string request = whole;
    request.replace(random() % whole.size(), random() % 9,
                    whole.substr(random() % whole.size(), random() % 9));
    const std::string reply = reply_to(request, service).text;
    ASSERT_EQ(reply.find('\n'), reply.size() - 1) << request;
  }
}

TEST(Batch, GivesTheSameRepliesWithManyThreads) {
  std::string requests;
  std::string expected;
  for (int id = 0; id < 5000; ++id) {
    const std::string request = fmt::format(R"({{"id":{},"command":"count","size":[{},3]}})", id, id % 7 - 1);
    requests += request + "\n";
    expected += reply_to(request, {}).text;
  }
  Context context({.threads = 4});
  io::Output output;
  run_batch({"requests", requests}, {}, output, context);
  EXPECT_EQ(output.text(), expected);
}

}  // namespace
}  // namespace wc::request
