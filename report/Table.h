//===- Table.h - Aligned columns for a terminal ---------------------------===//

#ifndef MISFOLD_REPORT_TABLE_H
#define MISFOLD_REPORT_TABLE_H

#include "ir/verdict/Verdict.h"
#include "support/io/Terminal.h"

namespace misfold {

/// Green for a pass, red for a finding, and otherwise yellow.
Colour colourOf(Verdict verdict);

class Table {
public:
  /// `alignments` has an `l` or an `r` for each column of `head`.
  Table(std::vector<std::string> head, StringRef alignments);

  /// If a row has fewer cells than the head, its last cell spans the remaining
  /// columns. `colour` applies to the first cell.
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

#endif // MISFOLD_REPORT_TABLE_H
