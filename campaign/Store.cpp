//===- Store.cpp - The workdir's SQLite file ------------------------------===//

#include "campaign/Store.h"

#include <SQLiteCpp/SQLiteCpp.h>
#include <SQLiteCpp/VariadicBind.h>
#include <random>

namespace misfold {

/// Entry N takes the schema from version N to N + 1. Released entries never
/// change; `user_version` holds the version of a file.
static constexpr const char *migrations[] = {R"sql(
  CREATE TABLE runs (
    uuid     TEXT PRIMARY KEY,
    started  TEXT NOT NULL DEFAULT (strftime('%Y-%m-%dT%H:%M:%SZ', 'now')),
    seed     TEXT NOT NULL,
    seconds  REAL NOT NULL,
    cases    INTEGER NOT NULL,
    verdicts TEXT NOT NULL
  );
  CREATE TABLE findings (
    signature    TEXT PRIMARY KEY,
    verdict      TEXT NOT NULL,
    pass         TEXT NOT NULL,
    pattern      TEXT NOT NULL,
    op           TEXT NOT NULL,
    reason       TEXT NOT NULL,
    status       TEXT NOT NULL,
    target       TEXT NOT NULL,
    device       TEXT NOT NULL,
    launches     INTEGER NOT NULL,
    ops          INTEGER NOT NULL,
    original_ops INTEGER NOT NULL,
    test         TEXT NOT NULL,
    caveat       TEXT NOT NULL
  );
  CREATE TABLE sightings (
    run                TEXT NOT NULL REFERENCES runs,
    signature          TEXT NOT NULL,
    hits               INTEGER NOT NULL,
    first_seen_seconds REAL NOT NULL,
    PRIMARY KEY (run, signature)
  );
)sql"};

static constexpr int busyMilliseconds = 30'000;

Store::Store(StringRef path) : path(path) {}
Store::~Store() = default;

/// SQLiteCpp throws; the rest of misfold does not.
Error Store::guarded(function_ref<void()> action) const {
  try {
    action();
    return Error::success();
  } catch (const std::exception &exception) {
    return makeError(path + ": " + exception.what());
  }
}

static void migrate(SQLite::Database &database) {
  database.exec("BEGIN IMMEDIATE");
  size_t version = database.execAndGet("PRAGMA user_version").getUInt();
  if (version > std::size(migrations))
    throw std::runtime_error(formatv(
        "it has format {0}, from a newer misfold; this one reads up to {1}",
        version, std::size(migrations)));
  for (const char *migration : ArrayRef(migrations).drop_front(version))
    database.exec(migration);
  // Written even if it is the same, which shows at once whether the file can
  // be.
  database.exec("PRAGMA user_version = " +
                std::to_string(std::size(migrations)));
  database.exec("COMMIT");
}

Expected<std::unique_ptr<Store>> Store::open(StringRef path) {
  auto store = std::make_unique<Store>(path);
  if (Error error = store->guarded([&] {
        store->database = std::make_unique<SQLite::Database>(
            store->path, SQLite::OPEN_READWRITE | SQLite::OPEN_CREATE,
            busyMilliseconds);
        migrate(*store->database);
      }))
    return error;
  return store;
}

template <typename... Args>
static void execute(SQLite::Database &database, const char *sql,
                    const Args &...args) {
  SQLite::Statement statement(database, sql);
  SQLite::bind(statement, args...);
  statement.exec();
}

Error Store::saveRun(const RunRecord &run, ArrayRef<Sighting> sightings) {
  return guarded([&] {
    SQLite::Transaction transaction(*database);
    execute(*database,
            "INSERT INTO runs (uuid, seed, seconds, cases, verdicts) "
            "VALUES (?1, ?2, ?3, ?4, ?5) ON CONFLICT (uuid) "
            "DO UPDATE SET seconds = ?3, cases = ?4, verdicts = ?5",
            run.uuid, std::to_string(run.seed), run.seconds, run.cases,
            run.verdicts);
    for (const Sighting &sighting : sightings)
      execute(*database, "REPLACE INTO sightings VALUES (?, ?, ?, ?)", run.uuid,
              sighting.signature, sighting.hits, sighting.firstSeenSeconds);
    transaction.commit();
  });
}

Error Store::saveFinding(const Finding &finding) {
  const Judgement &judgement = finding.judgement;
  return guarded([&] {
    execute(*database,
            "REPLACE INTO findings VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, "
            "?, ?)",
            judgement.signature(), nameOf(judgement.verdict),
            judgement.culprit.pass, judgement.culprit.pattern,
            judgement.culprit.op, judgement.reason,
            nameOf(finding.status).str(), finding.target, finding.device,
            judgement.launches, finding.ops, finding.originalOps, finding.test,
            finding.caveat);
  });
}

static Finding readFinding(SQLite::Statement &row) {
  auto text = [&](const char *name) { return row.getColumn(name).getString(); };
  std::optional<Verdict> verdict = parseVerdict(text("verdict"));
  std::optional<Status> status = parseStatus(text("status"));
  if (!verdict || !status)
    throw std::runtime_error("the finding '" + text("signature") +
                             "' is damaged");
  return {{.verdict = *verdict,
           .reason = text("reason"),
           .culprit = {0, text("pass"), text("pattern"), text("op")},
           .launches = row.getColumn("launches").getInt64()},
          *status,
          text("target"),
          text("device"),
          row.getColumn("ops").getInt(),
          row.getColumn("original_ops").getInt(),
          text("test"),
          text("caveat")};
}

Expected<std::vector<Finding>> Store::findings() {
  std::vector<Finding> all;
  if (Error error = guarded([&] {
        SQLite::Statement query(*database,
                                "SELECT * FROM findings ORDER BY signature");
        while (query.executeStep())
          all.push_back(readFinding(query));
      }))
    return error;
  return all;
}

std::string makeUuid() {
  std::random_device device;
  std::string uuid = "xxxxxxxx-xxxx-4xxx-yxxx-xxxxxxxxxxxx";
  for (char &c : uuid)
    if (c == 'x' || c == 'y')
      c = llvm::hexdigit(c == 'x' ? device() % 16 : 8 + device() % 4,
                         /*LowerCase=*/true);
  return uuid;
}

} // namespace misfold
