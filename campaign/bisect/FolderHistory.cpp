//===- FolderHistory.cpp - Searches a folder of builds --------------------===//

#include "campaign/bisect/BuildHistory.h"

#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"

namespace misfold {

namespace {
class FolderHistory : public BuildHistory {
public:
  FolderHistory(Toolchain toolchain, std::string folder,
                std::vector<std::string> names)
      : toolchain(std::move(toolchain)), folder(std::move(folder)),
        names(std::move(names)) {}

  Expected<std::string> resolve(StringRef name) override {
    if (!name.empty() && !llvm::is_contained(names, name))
      return makeError(folder + " has no build called '" + name + "'");
    return name.empty() ? names.back() : name.str();
  }
  std::string before(const std::string &id, size_t distance) override {
    return names[positionOf(id) - std::min(distance, positionOf(id))];
  }
  bool isAfter(const std::string &id, const std::string &other) override {
    return positionOf(id) > positionOf(other);
  }
  std::string titleOf(const std::string &id) override { return id; }
  Expected<Toolchain> obtain(const std::string &id) override {
    return toolchain.withBuild(folder + "/" + id);
  }
  Expected<std::vector<std::string>> search(const std::string &oldId,
                                            const std::string &newId,
                                            SideOf sideOf) override;

private:
  size_t positionOf(const std::string &id) const {
    return llvm::find(names, id) - names.begin();
  }

  Toolchain toolchain;
  std::string folder;
  std::vector<std::string> names;
};
} // namespace

Expected<std::vector<std::string>>
FolderHistory::search(const std::string &oldId, const std::string &newId,
                      SideOf sideOf) {
  size_t lastOld = positionOf(oldId), firstNew = positionOf(newId);
  auto untried = llvm::to_vector(llvm::seq(lastOld + 1, firstNew));
  while (!untried.empty()) {
    size_t middle = untried[untried.size() / 2];
    Expected<Side> side = sideOf(names[middle]);
    if (!side)
      return side.takeError();
    if (*side != Skip)
      (*side == Old ? lastOld : firstNew) = middle;
    llvm::erase_if(untried, [&](size_t i) {
      return i == middle || i < lastOld || i > firstNew;
    });
  }
  return ArrayRef(names).slice(lastOld + 1, firstNew - lastOld).vec();
}

Expected<std::unique_ptr<BuildHistory>>
openFolderHistory(const Toolchain &toolchain, const std::string &folder) {
  std::vector<std::string> names;
  std::error_code code;
  for (llvm::sys::fs::directory_iterator entry(folder, code), end;
       !code && entry != end; entry.increment(code))
    if (StringRef name = llvm::sys::path::filename(entry->path());
        !name.starts_with("."))
      names.push_back(name.str());
  if (code || names.size() < 2)
    return makeError(folder + ": " +
                     (code ? code.message() : "it has fewer than two builds"));
  // So "build-9" comes before "build-10".
  llvm::sort(names,
             [](StringRef a, StringRef b) { return a.compare_numeric(b) < 0; });
  return std::make_unique<FolderHistory>(toolchain, folder, std::move(names));
}

} // namespace misfold
