//===- Timings.cpp - Stores the runs of misfold bench ---------------------===//

#include "campaign/store/Sql.h"
#include "campaign/store/Store.h"

namespace misfold {

/// Calls `visit(column, field)` for each field of `timing` that is stored
/// without conversion.
template <typename MaybeConst, typename Visit>
static void forEachTimingColumn(MaybeConst &timing, Visit visit) {
  forEachField(timing,
               [&]<typename Field>(llvm::StringLiteral name, Field &field) {
                 if constexpr (!std::is_same_v<std::remove_const_t<Field>,
                                               std::vector<double>>)
                   visit(name.str().c_str(), field);
               });
}

static void addTiming(SQLite::Database &database, const std::string &run,
                      const Timing &timing) {
  std::string names = "run, verdict, seconds", values = "?, ?, ?";
  forEachTimingColumn(timing, [&](const char *name, const auto &) {
    names += std::string(", ") + name;
    values += ", ?";
  });
  SQLite::Statement statement(database, "INSERT INTO timings (" + names +
                                            ") VALUES (" + values + ")");
  SQLite::bind(statement, run, nameOf(timing.verdict));
  // A null pointer would be bound as NULL.
  statement.bind(3,
                 timing.seconds.empty()
                     ? ""
                     : static_cast<const void *>(timing.seconds.data()),
                 int(timing.seconds.size() * sizeof(double)));
  int position = 3;
  forEachTimingColumn(timing, [&](const char *, const auto &field) {
    statement.bind(++position, field);
  });
  statement.exec();
  if (!timing.irHash.empty() && !timing.ir.empty())
    execute(database, "INSERT OR IGNORE INTO lowered_ir VALUES (?, ?)",
            timing.irHash, timing.ir);
}

Error Store::saveBenchRun(BenchRun &run, ArrayRef<Sighting> sightings) {
  if (run.started.empty())
    run.started = formatUtcTime(std::time(nullptr));
  return guarded([&] {
    SQLite::Transaction transaction(*database);
    execute(*database,
            "INSERT INTO runs (uuid, started, kind, label, machine, compiler, "
            "number, seed, seconds, cases, verdicts) "
            "VALUES (?, ?, 'bench', ?, ?, ?, ?, '0', 0, 0, '{}')",
            run.uuid, run.started, run.label, run.machine, run.compiler,
            microsecondsNow());
    for (const Timing &timing : run.timings)
      addTiming(*database, run.uuid, timing);
    addSightings(run.uuid, sightings);
    transaction.commit();
  });
}

Error Store::saveAcceptance(const std::string &run, const Timing &timing) {
  return guarded([&] {
    execute(*database,
            "UPDATE timings SET accepted = ? "
            "WHERE (run, kernel, recipe, device) = (?, ?, ?, ?)",
            timing.accepted, run, timing.kernel, timing.recipe, timing.device);
  });
}

static Timing readTiming(SQLite::Statement &row) {
  Timing timing;
  forEachTimingColumn(timing,
                      [&]<typename Field>(const char *name, Field &field) {
                        if constexpr (std::is_arithmetic_v<Field>)
                          field = Field(row.getColumn(name));
                        else
                          field = row.getColumn(name).getString();
                      });
  std::string samples = row.getColumn("seconds").getString();
  timing.seconds.resize(samples.size() / sizeof(double));
  samples.copy(reinterpret_cast<char *>(timing.seconds.data()),
               timing.seconds.size() * sizeof(double));
  std::optional<Verdict> verdict =
      parseVerdict(row.getColumn("verdict").getString());
  if (!verdict || llvm::any_of(timing.seconds, [](double seconds) {
        return !std::isnormal(seconds) || seconds < 0;
      }))
    throw std::runtime_error("a timing of '" + timing.name() + "' is damaged");
  timing.verdict = *verdict;
  return timing;
}

Expected<std::vector<BenchRun>> Store::benchRuns() {
  std::vector<BenchRun> all;
  if (Error error = guarded([&] {
        SQLite::Statement row(*database,
                              "SELECT * FROM runs WHERE kind = 'bench' "
                              "ORDER BY started, number, uuid");
        SQLite::Statement timing(
            *database, "SELECT * FROM timings WHERE run = ? ORDER BY rowid");
        auto text = [&](const char *name) {
          return row.getColumn(name).getString();
        };
        while (row.executeStep()) {
          all.push_back({text("uuid"), text("started"), text("label"),
                         text("machine"), text("compiler")});
          timing.reset();
          timing.bind(1, all.back().uuid);
          while (timing.executeStep())
            all.back().timings.push_back(readTiming(timing));
        }
      }))
    return error;
  return all;
}

Expected<std::string> Store::loweredIR(const std::string &hash) {
  std::string text;
  if (Error error = guarded([&] {
        SQLite::Statement row(*database,
                              "SELECT text FROM lowered_ir WHERE hash = ?");
        row.bind(1, hash);
        if (row.executeStep())
          text = row.getColumn(0).getString();
      }))
    return error;
  return text;
}

} // namespace misfold
