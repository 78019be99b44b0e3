// The cgroup files of Slurm, systemd and containers, laid out under a scratch folder.
#include <gtest/gtest.h>
#include <unistd.h>

#include <cmath>
#include <fstream>
#include <map>

#include "base/operating_system.hpp"

namespace wc::os {
namespace {

class Cgroups : public testing::Test {
 protected:
  void TearDown() override { std::filesystem::remove_all(root_); }

  const std::filesystem::path& root_with(const std::map<std::string, std::string>& files) {
    for (const auto& [name, text] : files) {
      std::filesystem::create_directories((root_ / name).parent_path());
      std::ofstream(root_ / name) << text << '\n';
    }
    return root_;
  }

 private:
  std::filesystem::path root_ = testing::TempDir() + "cgroups-" + std::to_string(getpid());
};

constexpr const char* kVersion2Mount =
    "30 23 0:26 / /sys/fs/cgroup rw shared:4 - cgroup2 cgroup2 rw,nsdelegate";

TEST_F(Cgroups, NoFilesMeanNoLimit) {
  EXPECT_EQ(cgroup_free_memory(root_with({})), INFINITY);
  EXPECT_EQ(cgroup_cores(root_with({})), INFINITY);
}

TEST_F(Cgroups, AJobOfVersion1BindsItsTasks) {
  const auto& root = root_with({
      {"proc/self/mountinfo",
       "31 25 0:27 / /sys/fs/cgroup/cpu,cpuacct rw shared:9 - cgroup cgroup rw,cpu,cpuacct\n"
       "32 25 0:28 / /sys/fs/cgroup/memory rw shared:10 - cgroup cgroup rw,memory"},
      {"proc/self/cgroup", "5:cpuset:/other\n4:memory:/slurm/job_7/step_0\n3:cpu,cpuacct:/slurm/job_7"},
      {"sys/fs/cgroup/memory/memory.limit_in_bytes", "9223372036854771712"},
      {"sys/fs/cgroup/memory/slurm/job_7/memory.limit_in_bytes", "1000000"},
      {"sys/fs/cgroup/memory/slurm/job_7/memory.usage_in_bytes", "400000"},
      {"sys/fs/cgroup/memory/slurm/job_7/memory.stat", "inactive_file 7\ntotal_inactive_file 100000"},
      {"sys/fs/cgroup/memory/slurm/job_7/step_0/memory.limit_in_bytes", "9223372036854771712"},
      {"sys/fs/cgroup/memory/slurm/job_8/memory.limit_in_bytes", "5"},
      {"sys/fs/cgroup/cpu,cpuacct/cpu.cfs_quota_us", "-1"},
      {"sys/fs/cgroup/cpu,cpuacct/slurm/job_7/cpu.cfs_quota_us", "250000"},
      {"sys/fs/cgroup/cpu,cpuacct/slurm/job_7/cpu.cfs_period_us", "100000"},
  });
  EXPECT_EQ(cgroup_free_memory(root), 700000);
  EXPECT_EQ(cgroup_cores(root), 2.5);
}

TEST_F(Cgroups, TheTightestGroupOfVersion2Binds) {
  const auto& root = root_with({
      {"proc/self/mountinfo", kVersion2Mount},
      {"proc/self/cgroup", "0::/job/task"},
      {"sys/fs/cgroup/job/memory.max", "1000000"},
      {"sys/fs/cgroup/job/memory.current", "900000"},
      {"sys/fs/cgroup/job/memory.stat", "anon 600000\ninactive_file 200000\nactive_file 100000"},
      {"sys/fs/cgroup/job/cpu.max", "300000 100000"},
      {"sys/fs/cgroup/job/task/memory.max", "max"},
      {"sys/fs/cgroup/job/task/cpu.max", "max 100000"},
  });
  EXPECT_EQ(cgroup_free_memory(root), 400000);
  EXPECT_EQ(cgroup_cores(root), 3);
  EXPECT_EQ(cgroup_free_memory(root_with({{"sys/fs/cgroup/job/task/memory.high", "300000"}})), 300000);
  EXPECT_EQ(cgroup_free_memory(root_with({{"sys/fs/cgroup/job/task/memory.current", "350000"}})), 0);
}

TEST_F(Cgroups, AContainerOfVersion1SeesItsGroupAtTheTop) {
  const auto& root = root_with({
      {"proc/self/mountinfo", "40 35 0:28 /docker/ab12 /sys/fs/cgroup/memory ro - cgroup cgroup rw,memory"},
      {"proc/self/cgroup", "4:memory:/docker/ab12"},
      {"sys/fs/cgroup/memory/memory.limit_in_bytes", "2000000"},
  });
  EXPECT_EQ(cgroup_free_memory(root), 2000000);
}

TEST_F(Cgroups, AContainerOfVersion2SeesItsGroupAtTheTop) {
  const auto& root = root_with({{"proc/self/mountinfo", kVersion2Mount},
                                {"proc/self/cgroup", "0::/"},
                                {"sys/fs/cgroup/memory.max", "3000000"}});
  EXPECT_EQ(cgroup_free_memory(root), 3000000);
}

}  // namespace
}  // namespace wc::os
