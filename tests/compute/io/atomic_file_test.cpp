#include "compute/io/atomic_file.h"

#include <fcntl.h>
#include <gmock/gmock.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <unistd.h>

#include <array>
#include <csignal>

#include "tests/compute/scene/error_of.h"
#include "tests/support/files.h"

namespace fluxarium {
namespace {

namespace fs = std::filesystem;
using test::errorOf;
using test::readFile;
using testing::HasSubstr;

class AtomicFileTest : public testing::Test {
protected:
  std::ptrdiff_t fileCount() const { return std::distance(fs::directory_iterator{folder_.path()}, {}); }

  test::TemporaryFolder folder_;
  fs::path path_ = folder_ / "out.txt";
};

TEST_F(AtomicFileTest, ReadersSeeTheOldFileUntilTheCommit) {
  test::writeFile(path_, "old");
  const std::string large(1'000'000, 'x');
  AtomicFile file{path_};
  file.write("a");
  file.write(large);
  file.write("z");
  EXPECT_EQ(readFile(path_), "old");

  file.commit();
  EXPECT_TRUE(readFile(path_) == "a" + large + "z");
  EXPECT_EQ(fileCount(), 1);
}

TEST_F(AtomicFileTest, WithoutACommitNothingIsLeft) {
  AtomicFile{path_}.write("lost");
  EXPECT_EQ(fileCount(), 0);
}

TEST_F(AtomicFileTest, ALinkIsFollowedEvenToANewFile) {
  fs::create_symlink("out.txt", folder_ / "link");
  for (const char* text : {"first", "second"}) {
    writeAtomically(folder_ / "link", text);
    EXPECT_TRUE(fs::is_symlink(folder_ / "link"));
    EXPECT_EQ(readFile(path_), text);
  }
}

TEST_F(AtomicFileTest, ANewFileHonoursTheUmaskAndAnOldOneKeepsItsMode) {
  const mode_t before = umask(027);
  writeAtomically(path_, "new");
  EXPECT_EQ(fs::status(path_).permissions(), fs::perms{0640});

  fs::permissions(path_, fs::perms{0664});
  writeAtomically(path_, "again");
  EXPECT_EQ(fs::status(path_).permissions(), fs::perms{0664});
  umask(before);
}

TEST_F(AtomicFileTest, APipeIsWrittenToAndNotReplaced) {
  ASSERT_EQ(mkfifo(path_.c_str(), 0600), 0);
  const int reader = open(path_.c_str(), O_RDONLY | O_NONBLOCK);
  writeAtomically(path_, "abc");

  std::array<char, 8> received{};
  EXPECT_EQ(read(reader, received.data(), received.size()), 3);
  EXPECT_STREQ(received.data(), "abc");
  EXPECT_TRUE(fs::is_fifo(path_));
  close(reader);
}

TEST_F(AtomicFileTest, OutputRedirectedToAFileIsContinued) {
  const int output = open(path_.c_str(), O_WRONLY | O_CREAT, 0600);
  ASSERT_EQ(write(output, "a", 1), 1);
  writeAtomically("/dev/fd/" + std::to_string(output), "b");
  ASSERT_EQ(write(output, "c", 1), 1);
  close(output);

  EXPECT_EQ(readFile(path_), "abc");
}

TEST_F(AtomicFileTest, RunningOutOfRoomNamesThePathAndKeepsTheOldFile) {
  test::writeFile(path_, "old");
  AtomicFile file{path_};
  file.write(std::string(100, 'x'));

  // A limit on the size of files stands in for a full disk.
  rlimit before{};
  getrlimit(RLIMIT_FSIZE, &before);
  const rlimit small{10, before.rlim_max};
  const auto handler = std::signal(SIGXFSZ, SIG_IGN);
  setrlimit(RLIMIT_FSIZE, &small);
  const std::string message = errorOf<std::runtime_error>([&] { file.commit(); });
  setrlimit(RLIMIT_FSIZE, &before);
  std::signal(SIGXFSZ, handler);

  EXPECT_THAT(message, testing::StartsWith("cannot write " + path_.string() + ": "));
  EXPECT_THROW(file.commit(), std::runtime_error);
  EXPECT_EQ(readFile(path_), "old");
  EXPECT_EQ(fileCount(), 1);
}

TEST_F(AtomicFileTest, AnUnwritablePathIsExplainedInAdvance) {
  const auto refusal = [&](std::string_view name) { return errorOf([&] { requireWritable(folder_ / name); }); };
  EXPECT_EQ(refusal("out.txt"), "no error");
  EXPECT_EQ(fileCount(), 0);

  test::writeFile(path_, "");
  fs::create_symlink("loop", folder_ / "loop");
  EXPECT_THAT(refusal("absent/a.txt"), HasSubstr("absent does not exist"));
  EXPECT_THAT(refusal("."), HasSubstr("a folder, not a file"));
  EXPECT_THAT(refusal("new/"), HasSubstr("a folder, not a file"));
  EXPECT_THAT(refusal("out.txt/a.txt"), HasSubstr("out.txt is not a folder"));
  EXPECT_THAT(refusal("loop"), HasSubstr("symbolic links"));
  EXPECT_THAT(refusal(std::string(300, 'n')), HasSubstr("too long"));
  EXPECT_THAT(errorOf([] { requireWritable(""); }), HasSubstr("name is empty"));
}

TEST_F(AtomicFileTest, MissingPermissionIsNamed) {
  test::writeFile(path_, "old");
  fs::create_directory(folder_ / "locked");
  fs::permissions(folder_.path(), fs::perms{0755});
  fs::permissions(path_, fs::perms{0444});
  fs::permissions(folder_ / "locked", fs::perms{0555});

  constexpr uid_t kNobody = 65534;
  const uid_t user = geteuid();
  if (user == 0 && seteuid(kNobody) != 0) {
    GTEST_SKIP() << "root may write anywhere, and there is no other user to test as";
  }
  const std::string onFile = errorOf([&] { requireWritable(path_); });
  const std::string inFolder = errorOf([&] { requireWritable(folder_ / "locked/a"); });
  ASSERT_EQ(seteuid(user), 0);

  EXPECT_THAT(onFile, HasSubstr("no permission to write there"));
  EXPECT_THAT(inFolder, HasSubstr("no permission to write in the folder"));
}

}  // namespace
}  // namespace fluxarium
