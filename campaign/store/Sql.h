//===- Sql.h - What the parts of the store share --------------------------===//

#ifndef MISFOLD_CAMPAIGN_STORE_SQL_H
#define MISFOLD_CAMPAIGN_STORE_SQL_H

#include <SQLiteCpp/Backup.h>
#include <SQLiteCpp/SQLiteCpp.h>
#include <SQLiteCpp/VariadicBind.h>
#include <chrono>

namespace misfold {

template <typename... Args>
void execute(SQLite::Database &database, const char *sql, const Args &...args) {
  SQLite::Statement statement(database, sql);
  SQLite::bind(statement, args...);
  statement.exec();
}

/// Microseconds since 1970. These timestamps order runs and status changes in
/// the same way in every store that they are merged into.
inline int64_t microsecondsNow() {
  return std::chrono::system_clock::now().time_since_epoch() /
         std::chrono::microseconds(1);
}

/// Brings `database` to the current format, or throws and leaves it as it was.
void migrate(SQLite::Database &database);

} // namespace misfold

#endif // MISFOLD_CAMPAIGN_STORE_SQL_H
