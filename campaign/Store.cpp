//===- Store.cpp - The workdir's SQLite file ------------------------------===//

#include "campaign/Store.h"

#include "campaign/Sql.h"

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
)sql",
                                             R"sql(
  ALTER TABLE runs ADD patterns TEXT NOT NULL DEFAULT '{}';
  ALTER TABLE sightings RENAME signature TO finding;
  ALTER TABLE findings RENAME signature TO key;
  ALTER TABLE findings ADD was_fixed INTEGER NOT NULL DEFAULT 0;
  ALTER TABLE findings ADD variant TEXT NOT NULL DEFAULT '';
  ALTER TABLE findings ADD features TEXT NOT NULL DEFAULT '';
  ALTER TABLE findings ADD elements TEXT NOT NULL DEFAULT '';
  ALTER TABLE findings ADD ir_before TEXT NOT NULL DEFAULT '';
  ALTER TABLE findings ADD ir_after TEXT NOT NULL DEFAULT '';
  ALTER TABLE findings ADD known_as TEXT NOT NULL DEFAULT '';
  ALTER TABLE findings ADD note TEXT NOT NULL DEFAULT '';
  ALTER TABLE findings ADD compiler TEXT NOT NULL DEFAULT '';
  ALTER TABLE findings ADD compiler_flags TEXT NOT NULL DEFAULT '';
  ALTER TABLE findings ADD reproducer TEXT NOT NULL DEFAULT '';
  ALTER TABLE findings ADD command TEXT NOT NULL DEFAULT '';
  ALTER TABLE findings ADD test_signature TEXT NOT NULL DEFAULT '';
  UPDATE findings SET reproducer = test, test_signature = key;
)sql",
                                             R"sql(
  ALTER TABLE runs ADD kind TEXT NOT NULL DEFAULT 'fuzz';
  ALTER TABLE runs ADD label TEXT NOT NULL DEFAULT '';
  ALTER TABLE runs ADD machine TEXT NOT NULL DEFAULT '';
  ALTER TABLE runs ADD compiler TEXT NOT NULL DEFAULT '';
  ALTER TABLE findings ADD status_set TEXT NOT NULL DEFAULT '';
  CREATE INDEX sightings_by_finding ON sightings (finding);
  CREATE TABLE timings (
    run             TEXT NOT NULL REFERENCES runs,
    kernel          TEXT NOT NULL,
    recipe          TEXT NOT NULL,
    device          TEXT NOT NULL,
    verdict         TEXT NOT NULL,
    reason          TEXT NOT NULL,
    seconds         BLOB NOT NULL, -- little-endian doubles
    instructions    INTEGER NOT NULL,
    bytes_moved     INTEGER NOT NULL,
    flops           INTEGER NOT NULL,
    bytes           INTEGER NOT NULL,
    compile_seconds REAL NOT NULL,
    code_bytes      INTEGER NOT NULL,
    source_hash     TEXT NOT NULL,
    code_hash       TEXT NOT NULL,
    ir_hash         TEXT NOT NULL,
    command         TEXT NOT NULL,
    PRIMARY KEY (run, kernel, recipe, device)
  );
  CREATE TABLE lowered_ir (
    hash TEXT PRIMARY KEY,
    text TEXT NOT NULL
  );
)sql",
                                             R"sql(
  ALTER TABLE findings ADD upstream_test TEXT NOT NULL DEFAULT '';
)sql"};

static constexpr int busyMilliseconds = 30'000;

std::string storePath(StringRef workdir) {
  return workdir.rtrim('/').str() + "/misfold.db";
}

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

Error Store::saveRun(const RunRecord &run, ArrayRef<Sighting> sightings) {
  return guarded([&] {
    SQLite::Transaction transaction(*database);
    execute(*database,
            "INSERT INTO runs (uuid, seed, seconds, cases, verdicts, patterns) "
            "VALUES (?1, ?2, ?3, ?4, ?5, ?6) ON CONFLICT (uuid) DO UPDATE "
            "SET seconds = ?3, cases = ?4, verdicts = ?5, patterns = ?6",
            run.uuid, std::to_string(run.seed), run.seconds, run.cases,
            run.verdicts, run.patterns);
    addSightings(run.uuid, sightings);
    transaction.commit();
  });
}

void Store::addSightings(const std::string &run, ArrayRef<Sighting> sightings) {
  for (const Sighting &sighting : sightings)
    execute(*database, "REPLACE INTO sightings VALUES (?, ?, ?, ?)", run,
            sighting.finding, sighting.hits, sighting.firstSeenSeconds);
}

/// Calls `visit` with the name of each column that holds a field of `finding`
/// as it is, and with that field.
template <typename MaybeConst, typename Visit>
static void forEachColumn(MaybeConst &finding, Visit visit) {
  auto &judgement = finding.judgement;
  visit("pass", judgement.culprit.pass);
  visit("pattern", judgement.culprit.pattern);
  visit("op", judgement.culprit.op);
  visit("variant", finding.variant);
  visit("reason", judgement.reason);
  visit("elements", judgement.elements);
  visit("ir_before", judgement.before);
  visit("ir_after", judgement.after);
  visit("was_fixed", finding.wasFixed);
  visit("known_as", finding.knownAs);
  visit("note", finding.note);
  visit("compiler", finding.compiler);
  visit("compiler_flags", finding.compilerFlags);
  visit("target", finding.target);
  visit("device", finding.device);
  visit("launches", judgement.launches);
  visit("ops", finding.ops);
  visit("original_ops", finding.originalOps);
  visit("reproducer", finding.reproducer);
  visit("test", finding.test);
  visit("upstream_test", finding.upstreamTest);
  visit("command", finding.command);
  visit("caveat", finding.caveat);
  visit("test_signature", finding.testSignature);
}

Error Store::saveFinding(const Finding &finding) {
  std::string names = "key, verdict, status, features", values = "?, ?, ?, ?";
  std::string updates = "features = excluded.features, status = CASE status "
                        "WHEN 'ignored' THEN status ELSE excluded.status END";
  forEachColumn(finding, [&](StringRef name, const auto &) {
    names += ", " + name.str();
    values += ", ?";
    if (name != "note" && name != "was_fixed")
      updates += formatv(", {0} = excluded.{0}", name);
  });
  return guarded([&] {
    SQLite::Statement statement(
        *database, "INSERT INTO findings (" + names + ") VALUES (" + values +
                       ") ON CONFLICT (key) DO UPDATE SET " + updates);
    SQLite::bind(statement, finding.key(), nameOf(finding.judgement.verdict),
                 nameOf(finding.status).str(),
                 llvm::join(finding.judgement.features, " "));
    int position = 4;
    forEachColumn(finding, [&](const char *, const auto &field) {
      statement.bind(++position, field);
    });
    statement.exec();
  });
}

Error Store::saveStatus(const Finding &finding) {
  return guarded([&] {
    execute(
        *database,
        "UPDATE findings SET status_set = CASE status WHEN ?1 THEN status_set "
        "ELSE strftime('%Y-%m-%dT%H:%M:%SZ', 'now') END, "
        "status = ?1, note = ?2, was_fixed = ?3 WHERE key = ?4",
        nameOf(finding.status).str(), finding.note, finding.wasFixed,
        finding.key());
  });
}

static Finding readFinding(SQLite::Statement &row) {
  auto text = [&](const char *name) { return row.getColumn(name).getString(); };
  std::optional<Verdict> verdict = parseVerdict(text("verdict"));
  std::optional<Status> status = parseStatus(text("status"));
  if (!verdict || !status)
    throw std::runtime_error("the finding '" + text("key") + "' is damaged");
  Finding finding{{*verdict}, *status};
  std::string features = text("features");
  for (StringRef feature : llvm::split(features, ' '))
    if (!feature.empty())
      finding.judgement.features.insert(feature.str());
  forEachColumn(finding, [&]<typename Field>(const char *name, Field &field) {
    if constexpr (std::is_integral_v<Field>)
      field = Field(row.getColumn(name).getInt64());
    else
      field = text(name);
  });
  return finding;
}

Expected<std::vector<Record>> Store::records() {
  std::vector<Record> all;
  if (Error error = guarded([&] {
        SQLite::Statement row(*database, R"sql(
          WITH seen AS NOT MATERIALIZED (
            SELECT *, runs.rowid AS number FROM sightings JOIN runs ON run = uuid),
          latest AS (
            SELECT (SELECT uuid FROM runs WHERE kind = kinds.kind
              ORDER BY started DESC, rowid DESC LIMIT 1)
            FROM runs AS kinds GROUP BY kind)
          SELECT findings.*, total(hits) AS all_hits,
            min(started) AS first_seen, max(started) AS last_seen,
            (SELECT first_seen_seconds FROM seen WHERE finding = key
              ORDER BY started, number LIMIT 1) AS first_seconds,
            max(run IN latest) AS in_last_run
          FROM findings LEFT JOIN sightings ON finding = key
            LEFT JOIN runs ON run = uuid
          GROUP BY key ORDER BY key)sql");
        while (row.executeStep())
          all.push_back({readFinding(row), row.getColumn("all_hits").getInt64(),
                         row.getColumn("first_seen").getString(),
                         row.getColumn("last_seen").getString(),
                         row.getColumn("first_seconds").getDouble(),
                         row.getColumn("in_last_run").getInt() != 0,
                         row.getColumn("status_set").getString()});
      }))
    return error;
  return all;
}

Expected<std::vector<RunRecord>> Store::runs() {
  std::vector<RunRecord> all;
  if (Error error = guarded([&] {
        SQLite::Statement row(
            *database,
            "SELECT * FROM runs WHERE kind = 'fuzz' ORDER BY started, rowid");
        auto text = [&](const char *name) {
          return row.getColumn(name).getString();
        };
        while (row.executeStep())
          all.push_back({text("uuid"), std::stoull(text("seed")),
                         row.getColumn("seconds").getDouble(),
                         row.getColumn("cases").getInt64(), text("verdicts"),
                         text("patterns"), text("started")});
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
