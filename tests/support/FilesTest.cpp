//===- FilesTest.cpp - Finding programs in folders ------------------------===//

#include "support/io/Files.h"

#include "llvm/Support/FileSystem.h"

#include <gtest/gtest.h>

using namespace misfold;
namespace fs = llvm::sys::fs;

namespace {
using Paths = std::vector<std::string>;

class FindPrograms : public testing::Test {
protected:
  void addFile(StringRef path) {
    ASSERT_FALSE(
        fs::create_directories(folder->pathOf(path.rsplit('/').first)));
    llvm::cantFail(writeFile(folder->pathOf(path), ""));
  }
  void addLink(StringRef path, StringRef target) {
    ASSERT_FALSE(fs::create_link(target, folder->pathOf(path)));
  }
  Paths find(StringRef directory) {
    Paths paths = llvm::cantFail(findPrograms(folder->pathOf(directory)));
    for (std::string &path : paths)
      path.erase(0, folder->pathOf("").size());
    return paths;
  }

  std::unique_ptr<TemporaryFolder> folder =
      llvm::cantFail(TemporaryFolder::create());
};
} // namespace

TEST_F(FindPrograms, ListsProgramsInOrder) {
  for (StringRef path : {"t/z.mlir", "t/d.mlir/a.mlirbc", "t/notes.txt"})
    addFile(path);
  EXPECT_EQ(find("t"), (Paths{"t/d.mlir/a.mlirbc", "t/z.mlir"}));
}

TEST_F(FindPrograms, FollowsLinks) {
  for (StringRef path : {"t/a.mlir", "other/deep/b.mlir", "third/c.txt"})
    addFile(path);
  addLink("t/linked", "../other");
  addLink("t/c.mlir", "../third/c.txt");
  addLink("root", "t");
  EXPECT_EQ(find("root"),
            (Paths{"root/a.mlir", "root/c.mlir", "root/linked/deep/b.mlir"}));
}

TEST_F(FindPrograms, ListsAFileOnceUnderItsOwnPath) {
  addFile("t/real/z.mlir");
  addLink("t/alias", "real");
  addLink("t/a.mlir", "real/z.mlir");
  addLink("t/real/up", "..");
  addLink("t/self", "self");
  EXPECT_EQ(find("t"), Paths{"t/real/z.mlir"});
}

TEST_F(FindPrograms, KeepsADanglingLinkForTheReaderToReport) {
  addFile("t/a.mlir");
  addLink("t/gone.mlir", "nowhere");
  addLink("t/gone", "nowhere");
  EXPECT_EQ(find("t"), (Paths{"t/a.mlir", "t/gone.mlir"}));
  std::string path = folder->pathOf("t/gone.mlir");
  EXPECT_TRUE(llvm::toString(readFile(path).takeError()).starts_with(path));
}

TEST_F(FindPrograms, NamesAMissingFolder) {
  std::string path = folder->pathOf("none");
  EXPECT_TRUE(llvm::toString(findPrograms(path).takeError()).starts_with(path));
}
