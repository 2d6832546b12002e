//===- Store.cpp - The workdir's SQLite file ------------------------------===//

#include "campaign/store/Store.h"

#include "campaign/store/Sql.h"
#include "campaign/triage/Symptoms.h"

#include "llvm/ADT/SmallVectorExtras.h"
#include "llvm/Support/FileSystem.h"

#include <random>
#include <sqlite3.h>

namespace misfold {

static constexpr int busyMilliseconds = 30'000;

std::string storePath(StringRef workdir) {
  return workdir.rtrim('/').str() + "/misfold.db";
}

Store::Store(StringRef path) : path(path) {}
Store::~Store() = default;

/// Advice to append to the message of an SQLite error.
static StringRef adviceOn(int code) {
  switch (code) {
  case SQLITE_CORRUPT:
  case SQLITE_NOTADB:
    return "; the store is damaged, and has been left as it is. Restore it, "
           "try .recover in sqlite3, or use another --workdir";
  case SQLITE_FULL:
  case SQLITE_IOERR:
    return "; check the space and the quota. What was saved before is intact";
  case SQLITE_READONLY:
  case SQLITE_CANTOPEN:
    return "; the workdir must be writable";
  case SQLITE_BUSY:
    return "; another process has held it for too long";
  default:
    return "";
  }
}

/// Runs `action`, and turns SQLiteCpp's exceptions into an Error.
Error Store::guarded(function_ref<void()> action) const {
  try {
    action();
    return Error::success();
  } catch (const SQLite::Exception &exception) {
    return makeError(path + ": " + exception.what() +
                     adviceOn(exception.getErrorCode()));
  } catch (const std::exception &exception) {
    return makeError(path + ": " + exception.what());
  }
}

static std::unique_ptr<SQLite::Database> connect(const std::string &path,
                                                 int flags) {
  // SQLite would take "file:..." for a URI.
  auto database = std::make_unique<SQLite::Database>(
      (path.starts_with("file:") ? "./" : "") + path,
      SQLite::OPEN_READWRITE | flags, busyMilliseconds);
  database->exec("PRAGMA trusted_schema = OFF");
  return database;
}

Expected<std::unique_ptr<Store>> Store::open(StringRef path) {
  auto store = std::make_unique<Store>(path);
  if (Error error = store->guarded([&] {
        store->database = connect(store->path, SQLite::OPEN_CREATE);
        migrate(*store->database);
      }))
    return error;
  return store;
}

Expected<std::unique_ptr<Store>> Store::read(StringRef path) {
  auto store = std::make_unique<Store>(path);
  if (Error error = store->guarded([&] {
        // The file is opened for writing only so that SQLite can roll back a
        // transaction that a killed process has left unfinished.
        std::unique_ptr<SQLite::Database> file = connect(store->path, 0);
        SQLite::Transaction snapshot(*file);
        (void)file->execAndGet("SELECT count(*) FROM sqlite_schema");
        store->database = connect(":memory:", 0);
        SQLite::Backup(*store->database, *file).executeStep();
        migrate(*store->database);
      }))
    return error;
  return store;
}

Expected<std::unique_ptr<Store>> Store::inWorkdir(StringRef workdir) {
  if (auto code = llvm::sys::fs::create_directories(testsFolder(workdir)))
    return makeError("cannot create the workdir " + workdir + ": " +
                     code.message());
  return open(storePath(workdir));
}

Error Store::saveRun(const RunRecord &run, ArrayRef<Sighting> sightings) {
  auto text = [](const json::Value &value) {
    return formatv("{0}", value).str();
  };
  return guarded([&] {
    SQLite::Transaction transaction(*database);
    execute(*database, R"sql(
      INSERT INTO runs (uuid, number, batch, shard, seed, seconds, cases,
        verdicts, patterns, targets, failures, exercise, label)
      VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7, ?8, ?9, ?10, ?11, ?12, ?13)
      ON CONFLICT (uuid) DO UPDATE SET seconds = ?6, cases = ?7, verdicts = ?8,
        patterns = ?9, targets = ?10, failures = ?11, exercise = ?12)sql",
            run.uuid, microsecondsNow(), run.batch, run.shard,
            std::to_string(run.seed), run.seconds, run.verdicts.total(),
            text(run.verdicts), text(run.patterns), text(toJSON(run.targets)),
            text(json::Array(llvm::map_range(run.failures, jsonText))),
            text(run.exercise), run.label);
    addSightings(run.uuid, sightings);
    transaction.commit();
  });
}

void Store::addSightings(const std::string &run, ArrayRef<Sighting> sightings) {
  for (const Sighting &sighting : sightings)
    execute(*database, "REPLACE INTO sightings VALUES (?, ?, ?, ?)", run,
            sighting.finding, sighting.hits, sighting.firstSeenSeconds);
}

/// Calls `visit(column, field)` for each field of `finding` that is stored
/// without conversion.
template <typename MaybeConst, typename Visit>
static void forEachColumn(MaybeConst &finding, Visit visit) {
  auto &judgement = finding.judgement;
  visit("pass", judgement.culprit.pass);
  visit("pattern", judgement.culprit.pattern);
  visit("op", judgement.culprit.op);
  visit("code", judgement.culprit.code);
  visit("is_upstream", judgement.isUpstream);
  visit("is_in_baseline", judgement.isInBaseline);
  visit("baseline", finding.baseline);
  visit("meanings", finding.meanings);
  visit("introduced_by", finding.introducedBy);
  visit("fixed_by", finding.fixedBy);
  visit("former_key", finding.formerKey);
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
  std::string names = "key, verdict, status, features, cause, relatives",
              values = "?, ?, ?, ?, ?, ?";
  std::string now = std::to_string(microsecondsNow());
  std::string updates =
      "features = excluded.features, cause = excluded.cause, relatives = "
      "excluded.relatives, status = CASE status WHEN 'ignored' THEN "
      "status ELSE excluded.status END, revised = CASE WHEN status IN "
      "('ignored', excluded.status) OR (status IN ('new', 'latent', "
      "'contradicted', 'flaky') AND excluded.status IN ('new', 'latent', "
      "'contradicted', 'flaky')) THEN revised ELSE max(revised + 1, " +
      now + ") END";
  forEachColumn(finding, [&](StringRef name, const auto &) {
    names += ", " + name.str();
    values += ", ?";
    if (!llvm::is_contained(
            {"note", "was_fixed", "former_key", "introduced_by", "fixed_by"},
            name))
      updates += formatv(", {0} = excluded.{0}", name);
  });
  return guarded([&] {
    SQLite::Statement statement(
        *database, "INSERT INTO findings (" + names + ") VALUES (" + values +
                       ") ON CONFLICT (key) DO UPDATE SET " + updates);
    SQLite::bind(statement, finding.key(), nameOf(finding.judgement.verdict),
                 nameOf(finding.status).str(),
                 llvm::join(finding.judgement.features, " "),
                 int(finding.judgement.cause),
                 formatv("{0}", json::Value(finding.relatives)).str());
    int position = 6;
    forEachColumn(finding, [&](const char *, const auto &field) {
      statement.bind(++position, field);
    });
    statement.exec();
  });
}

Error Store::saveStatus(const Finding &finding) {
  return guarded([&] {
    execute(*database, R"sql(
      UPDATE findings SET status = ?1, note = ?2, was_fixed = ?3,
        status_set = strftime('%Y-%m-%dT%H:%M:%SZ', 'now'),
        revised = max(revised + 1, ?5),
        decided = iif('ignored' IN (status, ?1), max(decided + 1, ?5), decided)
      WHERE key = ?4)sql",
            nameOf(finding.status).str(), finding.note, finding.wasFixed,
            finding.key(), microsecondsNow());
  });
}

Error Store::saveBisection(const Finding &finding) {
  return guarded([&] {
    execute(*database, R"sql(
      UPDATE findings SET introduced_by = ?1, fixed_by = ?2,
        revised = max(revised + 1, ?4)
      WHERE key = ?3)sql",
            finding.introducedBy, finding.fixedBy, finding.key(),
            microsecondsNow());
  });
}

static Finding readFinding(SQLite::Statement &row) {
  auto text = [&](const char *name) { return row.getColumn(name).getString(); };
  std::optional<Verdict> verdict = parseVerdict(text("verdict"));
  std::optional<Status> status = parseStatus(text("status"));
  auto relatives = llvm::expectedToOptional(
      json::parse<std::vector<Relative>>(text("relatives")));
  if (!verdict || !status || !relatives)
    throw std::runtime_error("the finding '" + text("key") + "' is damaged");
  Finding finding{{*verdict}, *status};
  finding.relatives = std::move(*relatives);
  std::string features = text("features");
  for (StringRef feature : llvm::split(features, ' '))
    if (!feature.empty())
      finding.judgement.features.insert(feature.str());
  finding.judgement.cause = Cause(row.getColumn("cause").getInt());
  forEachColumn(finding, [&]<typename Field>(const char *name, Field &field) {
    if constexpr (std::is_integral_v<Field>)
      field = Field(row.getColumn(name).getInt64());
    else
      field = text(name);
  });
  return finding;
}

Expected<std::optional<Finding>> Store::find(const std::string &key) {
  std::optional<Finding> found;
  if (Error error = guarded([&] {
        SQLite::Statement row(*database,
                              "SELECT * FROM findings WHERE key = ?");
        row.bind(1, key);
        if (row.executeStep())
          found = readFinding(row);
      }))
    return error;
  return found;
}

/// Defines the table `batched`: each run with the name, label (`title`), start
/// time (`begun`) and sequence number (`place`) of its batch.
static constexpr const char *withBatches = R"sql(
  WITH batched AS MATERIALIZED (
    SELECT uuid, kind, started, number, name, max(label) OVER batch AS title,
      min(started) OVER batch AS begun, min(number) OVER batch AS place
    FROM (SELECT *, iif(batch = '', uuid, batch) AS name FROM runs)
    WINDOW batch AS (PARTITION BY kind, name)))sql";

Expected<std::vector<StoredFinding>> Store::records() {
  std::vector<StoredFinding> all;
  if (Error error = guarded([&] {
        SQLite::Statement row(*database, std::string(withBatches) + R"sql(,
          latest AS (
            SELECT (SELECT name FROM batched WHERE kind = kinds.kind
              ORDER BY begun DESC, place DESC, name DESC LIMIT 1)
            FROM batched AS kinds GROUP BY kind)
          SELECT findings.*, total(hits) AS all_hits,
            min(begun) AS first_seen, max(begun) AS last_seen,
            (SELECT first_seen_seconds FROM sightings JOIN runs ON run = uuid
              WHERE finding = key ORDER BY started, number, uuid LIMIT 1)
              AS first_seconds,
            (SELECT title FROM sightings JOIN batched ON run = uuid
              WHERE finding = key ORDER BY started, number, uuid LIMIT 1)
              AS first_label,
            max(name IN latest) AS in_last_run,
            max(started) > nullif(status_set, '') AS is_seen_since
          FROM findings LEFT JOIN sightings ON finding = key
            LEFT JOIN batched ON run = uuid
          GROUP BY key ORDER BY key)sql");
        while (row.executeStep()) {
          all.push_back({readFinding(row), row.getColumn("all_hits").getInt64(),
                         row.getColumn("first_seen").getString(),
                         row.getColumn("last_seen").getString(),
                         row.getColumn("first_seconds").getDouble(),
                         row.getColumn("in_last_run").getInt() != 0,
                         row.getColumn("status_set").getString(),
                         row.getColumn("first_label").getString()});
          // A merged run, which did not know of the fix, has hit the bug since.
          if (Status &status = all.back().finding.status;
              status == Status::Fixed &&
              row.getColumn("is_seen_since").getInt())
            status = Status::Regressed;
        }
      }))
    return error;
  auto byAge = llvm::to_vector(llvm::make_pointer_range(all));
  std::ranges::sort(byAge, {}, [](const StoredFinding *record) {
    return std::tuple(record->finding.status, record->firstSeen,
                      record->firstSeenSeconds, record);
  });
  groupSymptoms(llvm::map_to_vector(
      byAge, [](StoredFinding *record) { return &record->finding; }));
  return all;
}

static RunRecord readRun(SQLite::Statement &row) {
  auto text = [&](const char *name) { return row.getColumn(name).getString(); };
  RunRecord run{.uuid = text("uuid"),
                .batch = text("name"),
                .shard = text("shard"),
                .label = text("title"),
                .seconds = row.getColumn("seconds").getDouble(),
                .started = text("begun")};
  auto read = [&]<typename Field>(const char *name, Field &field) {
    return !llvm::errorToBool(json::parse<Field>(text(name)).moveInto(field));
  };
  if (!llvm::to_integer(text("seed"), run.seed) ||
      !read("verdicts", run.verdicts) || !read("targets", run.targets) ||
      !read("patterns", run.patterns) || !read("failures", run.failures) ||
      !read("exercise", run.exercise))
    throw std::runtime_error("the run " + run.uuid + " is damaged");
  return run;
}

Expected<std::vector<RunRecord>> Store::runs() {
  std::vector<RunRecord> all;
  if (Error error = guarded([&] {
        SQLite::Statement row(*database, std::string(withBatches) + R"sql(
          SELECT runs.*, name, begun, title FROM runs JOIN batched USING (uuid)
          WHERE runs.kind = 'fuzz'
          ORDER BY begun, place, name, runs.number, uuid)sql");
        while (row.executeStep())
          all.push_back(readRun(row));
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
