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

/// Since 1970. Such times put runs and changes in an order that does not depend
/// on which store they were first in.
inline int64_t microsecondsNow() {
  return std::chrono::system_clock::now().time_since_epoch() /
         std::chrono::microseconds(1);
}

/// Brings `database` to the current format, or throws and leaves it as it was.
void migrate(SQLite::Database &database);

} // namespace misfold

#endif // MISFOLD_CAMPAIGN_STORE_SQL_H
