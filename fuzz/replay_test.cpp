// Runs every target on its seeds, and on each seed cut short. A seed named bad-* must be refused.
#include <gtest/gtest.h>

#include <filesystem>
#include <fstream>

#include "targets.hpp"

namespace wc::fuzz {
namespace {

void replay(const std::string& name, bool (*target)(std::string_view)) {
  int seeds = 0;
  for (const std::filesystem::path& path : std::filesystem::directory_iterator("seeds/" + name)) {
    SCOPED_TRACE(path);
    std::ifstream file(path, std::ios::binary);
    const std::string bytes(std::istreambuf_iterator<char>(file), {});
    EXPECT_EQ(target(bytes), !path.filename().string().starts_with("bad-"));
    for (size_t size = 0; size < bytes.size(); size += 1 + size / 64) {
      EXPECT_NO_THROW(target(bytes.substr(0, size))) << "cut to " << size << " bytes";
    }
    ++seeds;
  }
  EXPECT_GT(seeds, 0);
}

TEST(Seeds, Boards) { replay("boards", boards); }
TEST(Seeds, Expressions) { replay("expressions", expressions); }
TEST(Seeds, Lists) { replay("lists", lists); }
TEST(Seeds, Mazes) { replay("mazes", mazes); }
TEST(Seeds, Moves) { replay("moves", moves); }
TEST(Seeds, Numbers) { replay("numbers", numbers); }
TEST(Seeds, Patterns) { replay("patterns", patterns); }
TEST(Seeds, Scenarios) { replay("scenarios", scenarios); }
TEST(Seeds, Terms) { replay("terms", terms); }
TEST(Seeds, Where) { replay("where", where); }

}  // namespace
}  // namespace wc::fuzz
