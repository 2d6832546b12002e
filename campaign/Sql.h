//===- Sql.h - What the parts of the store share --------------------------===//

#ifndef MISFOLD_CAMPAIGN_SQL_H
#define MISFOLD_CAMPAIGN_SQL_H

#include <SQLiteCpp/SQLiteCpp.h>
#include <SQLiteCpp/VariadicBind.h>

namespace misfold {

template <typename... Args>
void execute(SQLite::Database &database, const char *sql, const Args &...args) {
  SQLite::Statement statement(database, sql);
  SQLite::bind(statement, args...);
  statement.exec();
}

} // namespace misfold

#endif // MISFOLD_CAMPAIGN_SQL_H
