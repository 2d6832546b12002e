//===- Merge.cpp - Adding one store to another ----------------------------===//
//
// For each row, the merge keeps the better of the two stores' versions, by a
// total order. So the result does not depend on the order of merges, or on
// repeating one.
//
//===----------------------------------------------------------------------===//

#include "campaign/store/Sql.h"
#include "campaign/store/Store.h"

namespace misfold {

/// "row.key, row.verdict, ...": all the columns of `table`.
static std::string columnsOf(SQLite::Database &database, const char *table,
                             const char *row) {
  SQLite::Statement names(database, "SELECT group_concat(?2 || '.' || name) "
                                    "FROM pragma_table_info(?1, 'main')");
  SQLite::bind(names, table, row);
  names.executeStep();
  return names.getColumn(0).getString();
}

/// Copies each row of the other store's `table` whose `key` is new here, or
/// whose `merit` is higher. `merit` is a list of SQL expressions, in which {0}
/// stands for the row.
static void takeBetter(SQLite::Database &database, const char *table,
                       const char *key, const char *merit) {
  // The remaining columns break ties, so that the order is total.
  auto rank = [&](const char *row) {
    return formatv(merit, row).str() + ", " + columnsOf(database, table, row);
  };
  database.exec(formatv("REPLACE INTO main.{0} SELECT {4} FROM other.{0} AS "
                        "theirs LEFT JOIN main.{0} AS ours USING ({1}) WHERE "
                        "ours.rowid IS NULL OR ({2}) > ({3}) ORDER BY "
                        "theirs.rowid",
                        table, key, rank("theirs"), rank("ours"),
                        columnsOf(database, table, "theirs"))
                    .str());
}

Error Store::merge(Store &other) {
  // Refuse a store with damaged rows, which would otherwise damage this one.
  if (Error error = other.records().takeError())
    return error;
  if (Error error = other.runs().takeError())
    return error;
  if (Error error = other.benchRuns().takeError())
    return error;

  Error error = guarded([&] {
    database->exec("ATTACH ':memory:' AS other");
    SQLite::Backup(*database, "other", *other.database, "main").executeStep();
    SQLite::Transaction transaction(*database,
                                    SQLite::TransactionBehavior::IMMEDIATE);
    // Both stores may have snapshots of one run. Keep the later snapshot.
    takeBetter(*database, "runs", "uuid", "{0}.seconds, {0}.cases");
    takeBetter(*database, "sightings", "run, finding", "{0}.hits");
    takeBetter(*database, "timings", "run, kernel, recipe, device",
               "{0}.verdict, {0}.accepted");
    takeBetter(*database, "lowered_ir", "hash", "length({0}.text)");
    takeBetter(*database, "findings", "key",
               "{0}.decided, {0}.revised, {0}.status IN ('new', 'regressed'), "
               "{0}.status = 'latent', {0}.status = 'contradicted', "
               "{0}.test != '', {0}.caveat = '', -{0}.ops");
    transaction.commit();
  });
  database->tryExec("DETACH other");
  return error;
}

} // namespace misfold
