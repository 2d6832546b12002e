//===- Table.h - Columns for a terminal -----------------------------------===//

#ifndef MISFOLD_TOOLS_BENCH_TABLE_H
#define MISFOLD_TOOLS_BENCH_TABLE_H

#include "support/io/Terminal.h"

namespace misfold {

class Table {
public:
  /// `alignments` has an `l` or an `r` for each column of `head`.
  Table(std::vector<std::string> head, StringRef alignments);

  /// A row may be short, and then its last cell runs on. The first cell gets
  /// `colour`.
  void add(std::vector<std::string> cells, std::optional<Colour> colour = {});
  void print(raw_ostream &os) const;

private:
  struct Row {
    std::vector<std::string> cells;
    std::optional<Colour> colour;
  };
  std::vector<Row> rows;
  std::string alignments;
  std::vector<size_t> widths;
};

} // namespace misfold

#endif // MISFOLD_TOOLS_BENCH_TABLE_H
