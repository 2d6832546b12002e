//===- Workdirs.cpp - Shards, and merging workdirs ------------------------===//

#include "campaign/store/Workdirs.h"

#include "campaign/CommandStatus.h"
#include "campaign/fuzz/feedback/ChoiceSource.h"
#include "campaign/fuzz/feedback/CorpusFlags.h"
#include "support/io/Files.h"
#include "support/process/Subprocess.h"

#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/SHA1.h"

#include <fcntl.h>
#include <sys/file.h>
#include <unistd.h>

namespace fs = llvm::sys::fs;

namespace misfold {

static constexpr llvm::StringLiteral shardPrefix = "shard-";

Expected<Shard> Shard::parse(StringRef text) {
  auto [index, count] = text.split('/');
  Shard shard;
  if (index.getAsInteger(10, shard.index) ||
      count.getAsInteger(10, shard.count) || shard.count == 0 ||
      shard.index > shard.count)
    return makeError("expected I/N with I at most N, such as 2/4, not '" +
                     text + "'");
  return shard;
}

uint64_t Shard::seedFor(uint64_t seed) const {
  // Keep 53 bits, which any JSON reader can hold exactly.
  return Random(seed, uint64_t(count) << 32 | index).next() >> 11;
}

std::string Shard::workdirIn(StringRef workdir) const {
  return formatv("{0}/{1}{2}", workdir.rtrim('/'), shardPrefix, index);
}

bool hasStore(StringRef workdir) { return fs::exists(storePath(workdir)); }

/// The entries of `folder` that are of `type`, sorted. Symbolic links are not
/// followed.
static std::vector<std::string> entriesOf(StringRef folder,
                                          fs::file_type type) {
  std::vector<std::string> paths;
  std::error_code code;
  for (fs::directory_iterator entry(folder, code), end; !code && entry != end;
       entry.increment(code))
    if (fs::get_file_type(entry->path(), /*Follow=*/false) == type)
      paths.push_back(entry->path());
  llvm::sort(paths);
  return paths;
}

std::vector<std::string> shardsIn(StringRef workdir) {
  std::vector<std::string> all =
      entriesOf(workdir, fs::file_type::directory_file);
  std::erase_if(all, [](StringRef path) {
    return !llvm::sys::path::filename(path).starts_with(shardPrefix) ||
           !hasStore(path);
  });
  return all;
}

std::vector<std::string> storesIn(StringRef workdir) {
  std::vector<std::string> all = shardsIn(workdir);
  if (hasStore(workdir))
    all.insert(all.begin(), workdir.str());
  return all;
}

ShardLock::ShardLock(StringRef workdir, Purpose purpose) {
  // Whatever fails here is reported when the store is opened.
  StringRef parent = llvm::sys::path::parent_path(workdir);
  std::ignore = fs::create_directories(parent);
  file =
      open(formatv("{0}/.{1}.lock", parent, llvm::sys::path::filename(workdir))
               .str()
               .c_str(),
           O_RDWR | O_CREAT | O_CLOEXEC | O_NOFOLLOW, 0666);
  held = TEMP_FAILURE_RETRY(
             flock(file, purpose == ToRun ? LOCK_SH : LOCK_EX | LOCK_NB)) == 0;
}

ShardLock::~ShardLock() { close(file); }

Expected<std::string> resolveWorkdir(StringRef workdir) {
  std::vector<std::string> shards = shardsIn(workdir);
  if (hasStore(workdir) && !shards.empty())
    printNote("this workdir has shards; their work since the last misfold "
              "merge is not included");
  if (hasStore(workdir) || shards.empty())
    return workdir.str();
  if (shards.size() == 1)
    return shards.front();
  return makeError(workdir + " has only shards; first run " +
                   shellCommand({"misfold", "merge", workdir.str(),
                                 "--workdir=" + workdir.str()}));
}

/// Writes `text` unless it is there already.
static Error update(const std::string &path, StringRef text) {
  return llvm::expectedToOptional(readFile(path)) == text
             ? Error::success()
             : writeFile(path, text);
}

static Error mergeCorpus(const std::string &source, const std::string &folder) {
  if (fs::get_file_type(source, /*Follow=*/false) !=
      fs::file_type::directory_file)
    return Error::success();
  if (std::error_code code = fs::create_directories(folder))
    return makeError("cannot create " + folder + ": " + code.message());
  for (const std::string &path :
       entriesOf(source, fs::file_type::regular_file)) {
    Expected<std::string> bytes = readFile(path);
    if (!bytes)
      return bytes.takeError();
    // libFuzzer names each input by its SHA-1.
    auto hash = llvm::SHA1::hash(llvm::arrayRefFromStringRef(*bytes));
    if (Error error = update(
            folder + "/" + llvm::toHex(hash, /*LowerCase=*/true), *bytes))
      return error;
  }
  return mergeCorpusFlags(source, folder);
}

Error mergeWorkdir(StringRef source, StringRef workdir) {
  auto theirs = Store::read(storePath(source));
  if (!theirs)
    return theirs.takeError();
  auto ours = Store::inWorkdir(workdir);
  if (!ours)
    return ours.takeError();
  Expected<std::vector<StoredFinding>> before = (*ours)->records();
  if (!before)
    return before.takeError();
  if (Error error = (*ours)->merge(**theirs))
    return error;
  Expected<std::vector<StoredFinding>> after = (*ours)->records();
  if (!after)
    return after.takeError();

  std::set<std::string> tests;
  for (const StoredFinding &record : *after) {
    const Finding &finding = record.finding;
    if (finding.test.empty())
      continue;
    if (Error error =
            update(*tests.insert(finding.fileIn(workdir)).first, finding.test))
      return error;
  }
  // A test's file name can change when the merge takes the other store's
  // version of its finding. Remove the file with the old name.
  for (const StoredFinding &record : *before)
    if (std::string path = record.finding.fileIn(workdir);
        !record.finding.test.empty() && !tests.contains(path))
      std::ignore = fs::remove(path);
  return mergeCorpus(corpusFolder(source), corpusFolder(workdir));
}

Expected<MergeResult> mergeWorkdirs(ArrayRef<std::string> sources,
                                    StringRef workdir) {
  std::vector<std::string> all;
  for (const std::string &source : sources) {
    std::vector<std::string> stores = storesIn(source);
    if (stores.empty())
      return makeError(source + " is not a workdir: there is no " +
                       storePath(source));
    llvm::copy_if(stores, std::back_inserter(all), [&](StringRef each) {
      return !fs::equivalent(each, workdir);
    });
  }
  Expected<std::unique_ptr<Store>> store = Store::inWorkdir(workdir);
  if (!store)
    return store.takeError();

  MergeResult result;
  for (const std::string &source : all)
    if (Error error = mergeWorkdir(source, workdir))
      result.errors.push_back("cannot merge " + source + ": " +
                              llvm::toString(std::move(error)));
    else
      result.merged.push_back(source);

  auto records = (*store)->records();
  auto runs = (*store)->runs();
  auto benchRuns = (*store)->benchRuns();
  if (Error error = llvm::joinErrors(
          records.takeError(),
          llvm::joinErrors(runs.takeError(), benchRuns.takeError())))
    return error;
  result.findings = records->size();
  result.runs = runs->size();
  result.benchRuns = benchRuns->size();
  return result;
}

} // namespace misfold
