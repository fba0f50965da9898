// Models that are read in a helper program.
#include <sys/wait.h>

#include <csignal>

#include "io/model/read_model.hpp"
#include "model_fixture.hpp"
#include "platform/helper_process.hpp"

namespace raydial {
namespace {

class Helper : public ModelFixture {
 protected:
  const std::string triangle = "OFF\n3 1 0\n0 0 0\n1 0 0\n0 1 0\n3 0 1 2\n";
};

TEST_F(Helper, ReadsOnlyWhatTheModelMayAndListsIt) {
  const fs::path outside = folder.write("private/part.off", triangle);
  const std::string scene = "LWSC\n3\nFirstFrame 0\nLastFrame 1\nLoadObjectLayer 1 " + outside.string() + "\n";
  EXPECT_THAT(folder.refusal("download/a.lws", scene), AllOf(HasSubstr("part.off"), HasSubstr("--allow")));
  loaded = folder.load("download/a.lws", scene, {.allow = {outside.parent_path()}});
  EXPECT_EQ(mesh().faces.size(), 1);
  EXPECT_THAT(model().files, ElementsAre(outside));
}

TEST_F(Helper, EndsWhenItsLoadIsAbandoned) {
  struct Abandoned {};
  io::Report report("a.off", false, [] {
    // Only while the helper runs.
    if (waitpid(-1, nullptr, WNOHANG) == 0) throw Abandoned();
  });
  EXPECT_THROW(io::read_model(folder.write("a.off", triangle), report), Abandoned);
  EXPECT_EQ(waitpid(-1, nullptr, WNOHANG), -1);
}

TEST(AllowanceDeathTest, EndsWorkThatHoardsOrSpins) {
  GTEST_FLAG_SET(death_test_style, "threadsafe");
  const auto hoard = []() noexcept {
    const platform::Allowance allowance;
    return std::string(std::size_t{1} << 30, 'x');
  };
  EXPECT_DEATH(hoard(), "");
  const auto spin = [] {
    platform::become_helper();
    const platform::Allowance allowance;
    for (;;) std::raise(0);
  };
  EXPECT_EXIT(
      spin(), [](int status) { return platform::Allowance::ends_with(WTERMSIG(status)); }, "");
}

}  // namespace
}  // namespace raydial
