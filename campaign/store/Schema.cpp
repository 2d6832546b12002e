//===- Schema.cpp - The formats of the store ------------------------------===//

#include "campaign/store/Sql.h"
#include "campaign/store/Store.h"
#include <sqlite3.h>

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
)sql",
                                             R"sql(
  ALTER TABLE runs ADD number INTEGER NOT NULL DEFAULT 0;
  ALTER TABLE runs ADD batch TEXT NOT NULL DEFAULT '';
  ALTER TABLE runs ADD shard TEXT NOT NULL DEFAULT '';
  ALTER TABLE runs ADD targets TEXT NOT NULL DEFAULT '{}';
  ALTER TABLE runs ADD failures TEXT NOT NULL DEFAULT '[]';
  ALTER TABLE findings ADD revised INTEGER NOT NULL DEFAULT 0;
  ALTER TABLE findings ADD decided INTEGER NOT NULL DEFAULT 0;
  UPDATE runs SET number = rowid;
  UPDATE findings SET decided = 1 WHERE status = 'ignored';
  UPDATE findings SET revised = 1 WHERE status IN ('ignored', 'fixed');
)sql",
                                             R"sql(
  ALTER TABLE findings ADD is_upstream INTEGER NOT NULL DEFAULT 0;
  -- The signature of a rewrite that has no name ends with its pass.
  ALTER TABLE findings ADD former_key TEXT NOT NULL DEFAULT '';
  UPDATE findings SET former_key = key
    WHERE pattern = 'unnamed pattern' OR (pattern = 'fold' AND op = '');
  UPDATE findings SET
    key = verdict || ' ' || pattern || iif(op = '', '', ' on ' || op) ||
      ' in ' || pass || iif(variant = '', '', ' with ' || variant)
    WHERE former_key != '';
  UPDATE sightings SET finding = key FROM findings
    WHERE former_key != '' AND finding = former_key;
)sql"};

const int storeFormat = std::size(migrations);

void migrate(SQLite::Database &database) {
  SQLite::Transaction transaction(database,
                                  SQLite::TransactionBehavior::IMMEDIATE);
  int version = database.execAndGet("PRAGMA user_version").getInt();
  if (version > storeFormat)
    throw std::runtime_error(formatv(
        "it has format {0}, from a newer misfold; this one reads up to {1}",
        version, storeFormat));
  if (version <= 0 &&
      (version < 0 ||
       database.execAndGet("SELECT count(*) FROM sqlite_schema").getInt() > 0))
    throw std::runtime_error("it is another program's database");
  std::string check = database.execAndGet("PRAGMA quick_check(1)").getString();
  if (check != "ok")
    throw SQLite::Exception(check.substr(check.rfind('\n') + 1),
                            SQLITE_CORRUPT);
  for (const char *migration : ArrayRef(migrations).drop_front(version))
    database.exec(migration);
  // Written even if it is the same, which shows at once whether the file can
  // be.
  database.exec("PRAGMA user_version = " + std::to_string(storeFormat));
  transaction.commit();
}

} // namespace misfold
