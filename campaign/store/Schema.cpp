//===- Schema.cpp - The formats of the store ------------------------------===//

#include "campaign/store/Sql.h"
#include "campaign/store/Store.h"
#include <sqlite3.h>

namespace misfold {

/// The schema of a new store, in the current format. The columns must be the
/// same, and in the same order, as those that `migrations` give an old store.
static constexpr const char *schema = R"sql(
  CREATE TABLE runs (
    uuid     TEXT PRIMARY KEY,
    started  TEXT NOT NULL DEFAULT (strftime('%Y-%m-%dT%H:%M:%SZ', 'now')),
    seed     TEXT NOT NULL,
    seconds  REAL NOT NULL,
    cases    INTEGER NOT NULL,
    verdicts TEXT NOT NULL,
    patterns TEXT NOT NULL DEFAULT '{}',
    kind     TEXT NOT NULL DEFAULT 'fuzz',
    label    TEXT NOT NULL DEFAULT '',
    machine  TEXT NOT NULL DEFAULT '',
    compiler TEXT NOT NULL DEFAULT '',
    number   INTEGER NOT NULL DEFAULT 0,
    batch    TEXT NOT NULL DEFAULT '',
    shard    TEXT NOT NULL DEFAULT '',
    targets  TEXT NOT NULL DEFAULT '{}',
    failures TEXT NOT NULL DEFAULT '[]',
    exercise TEXT NOT NULL DEFAULT '{}'
  );
  CREATE TABLE findings (
    key            TEXT PRIMARY KEY,
    verdict        TEXT NOT NULL,
    pass           TEXT NOT NULL,
    pattern        TEXT NOT NULL,
    op             TEXT NOT NULL,
    reason         TEXT NOT NULL,
    status         TEXT NOT NULL,
    target         TEXT NOT NULL,
    device         TEXT NOT NULL,
    launches       INTEGER NOT NULL,
    ops            INTEGER NOT NULL,
    original_ops   INTEGER NOT NULL,
    test           TEXT NOT NULL,
    caveat         TEXT NOT NULL,
    was_fixed      INTEGER NOT NULL DEFAULT 0,
    variant        TEXT NOT NULL DEFAULT '',
    features       TEXT NOT NULL DEFAULT '',
    elements       TEXT NOT NULL DEFAULT '',
    ir_before      TEXT NOT NULL DEFAULT '',
    ir_after       TEXT NOT NULL DEFAULT '',
    known_as       TEXT NOT NULL DEFAULT '',
    note           TEXT NOT NULL DEFAULT '',
    compiler       TEXT NOT NULL DEFAULT '',
    compiler_flags TEXT NOT NULL DEFAULT '',
    reproducer     TEXT NOT NULL DEFAULT '',
    command        TEXT NOT NULL DEFAULT '',
    test_signature TEXT NOT NULL DEFAULT '',
    status_set     TEXT NOT NULL DEFAULT '',
    upstream_test  TEXT NOT NULL DEFAULT '',
    revised        INTEGER NOT NULL DEFAULT 0,
    decided        INTEGER NOT NULL DEFAULT 0,
    is_upstream    INTEGER NOT NULL DEFAULT 0,
    former_key     TEXT NOT NULL DEFAULT '',
    cause          INTEGER NOT NULL DEFAULT 0,
    code           TEXT NOT NULL DEFAULT '',
    is_in_baseline INTEGER NOT NULL DEFAULT 0,
    baseline       TEXT NOT NULL DEFAULT '',
    meanings       TEXT NOT NULL DEFAULT '',
    introduced_by  TEXT NOT NULL DEFAULT '',
    fixed_by       TEXT NOT NULL DEFAULT '',
    relatives      TEXT NOT NULL DEFAULT '[]'
  );
  CREATE TABLE sightings (
    run                TEXT NOT NULL REFERENCES runs,
    finding            TEXT NOT NULL,
    hits               INTEGER NOT NULL,
    first_seen_seconds REAL NOT NULL,
    PRIMARY KEY (run, finding)
  );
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
    accepted        TEXT NOT NULL DEFAULT '',
    PRIMARY KEY (run, kernel, recipe, device)
  );
  CREATE TABLE lowered_ir (
    hash TEXT PRIMARY KEY,
    text TEXT NOT NULL
  );
)sql";

/// The format of the first release. Only development builds wrote older ones.
static constexpr int oldestFormat = 5;

/// Entry N converts a store from format `oldestFormat + N` to the next. A
/// released entry never changes. SQLite's `user_version` holds a file's format.
static constexpr const char *migrations[] = {R"sql(
  ALTER TABLE findings ADD is_upstream INTEGER NOT NULL DEFAULT 0;
  -- The signature of an unnamed rewrite now ends with its pass. A finding's id
  -- is a hash of its key, so the old key is kept to leave the id unchanged.
  ALTER TABLE findings ADD former_key TEXT NOT NULL DEFAULT '';
  UPDATE findings SET former_key = key
    WHERE pattern = 'unnamed pattern' OR (pattern = 'fold' AND op = '');
  UPDATE findings SET
    key = verdict || ' ' || pattern || iif(op = '', '', ' on ' || op) ||
      ' in ' || pass || iif(variant = '', '', ' with ' || variant)
    WHERE former_key != '';
  UPDATE sightings SET finding = key FROM findings
    WHERE former_key != '' AND finding = former_key;
)sql",
                                             R"sql(
  ALTER TABLE findings ADD cause INTEGER NOT NULL DEFAULT 0;
)sql",
                                             R"sql(
  -- A signature that names an op or a fault in compiled code has `code` in
  -- place of its range. If several findings would get one key, it goes to an
  -- ignored finding if there is one, and the others stay as they are.
  ALTER TABLE findings ADD code TEXT NOT NULL DEFAULT '';
  CREATE TEMP TABLE renamed AS
    SELECT key AS old_key, replace(key, pass, new_code) AS new_key, new_code,
      max(status = 'ignored')
    FROM (SELECT *, iif(device = 'host', '', target || ' ') || 'compiled-code'
            AS new_code FROM findings)
    WHERE pass LIKE '%compiled-code' AND op != '' AND target NOT LIKE 'iree%'
      AND new_key NOT IN (SELECT key FROM findings)
    GROUP BY new_key;
  UPDATE findings SET former_key = key, key = new_key, code = new_code
    FROM renamed WHERE key = old_key;
  UPDATE sightings SET finding = new_key FROM renamed WHERE finding = old_key;
  DROP TABLE renamed;
)sql",
                                             R"sql(
  ALTER TABLE runs ADD exercise TEXT NOT NULL DEFAULT '{}';
  ALTER TABLE findings ADD is_in_baseline INTEGER NOT NULL DEFAULT 0;
  ALTER TABLE findings ADD baseline TEXT NOT NULL DEFAULT '';
  ALTER TABLE findings ADD meanings TEXT NOT NULL DEFAULT '';
  ALTER TABLE findings ADD introduced_by TEXT NOT NULL DEFAULT '';
  ALTER TABLE findings ADD fixed_by TEXT NOT NULL DEFAULT '';
  ALTER TABLE findings ADD relatives TEXT NOT NULL DEFAULT '[]';
  ALTER TABLE timings ADD accepted TEXT NOT NULL DEFAULT '';
)sql"};

const int storeFormat = oldestFormat + std::size(migrations);

void migrate(SQLite::Database &database) {
  SQLite::Transaction transaction(database,
                                  SQLite::TransactionBehavior::IMMEDIATE);
  int version = database.execAndGet("PRAGMA user_version").getInt();
  if (version > storeFormat)
    throw std::runtime_error(formatv(
        "it has format {0}, from a newer misfold; this one reads up to {1}",
        version, storeFormat));
  bool isEmpty =
      database.execAndGet("SELECT count(*) FROM sqlite_schema").getInt() == 0;
  if (version < 0 || (version == 0 && !isEmpty))
    throw std::runtime_error("it is another program's database");
  if (version > 0 && version < oldestFormat)
    throw std::runtime_error(
        formatv("it has format {0}, from an unreleased build of misfold; this "
                "one reads "
                "formats {1} to {2}. Use another --workdir",
                version, oldestFormat, storeFormat));
  std::string check = database.execAndGet("PRAGMA quick_check(1)").getString();
  if (check != "ok")
    throw SQLite::Exception(check.substr(check.rfind('\n') + 1),
                            SQLITE_CORRUPT);
  if (version == 0)
    database.exec(schema);
  else
    for (const char *migration :
         ArrayRef(migrations).drop_front(version - oldestFormat))
      database.exec(migration);
  // Write the format even if it is unchanged, so that a read-only store fails
  // now and not in the middle of a run.
  database.exec("PRAGMA user_version = " + std::to_string(storeFormat));
  transaction.commit();
}

} // namespace misfold
