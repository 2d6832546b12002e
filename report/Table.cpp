//===- Table.cpp - Aligned columns for a terminal -------------------------===//

#include "report/Table.h"

namespace misfold {

Colour colourOf(Verdict verdict) {
  return isFinding(verdict)  ? Colour::Red
         : isJudged(verdict) ? Colour::Green
                             : Colour::Yellow;
}

Table::Table(std::vector<std::string> head, StringRef alignments)
    : alignments(alignments), widths(alignments.size()) {
  add(std::move(head), Colour::Faint);
}

void Table::add(std::vector<std::string> cells, std::optional<Colour> colour) {
  for (auto [i, cell] : llvm::enumerate(cells)) {
    std::ranges::replace(cell, '\n', ' ');
    cell = printable(cell);
    if (i + 1 < cells.size() || cells.size() == widths.size())
      widths[i] = std::max(widths[i], cell.size());
  }
  rows.push_back({std::move(cells), colour});
}

void Table::print(raw_ostream &os) const {
  for (const Row &row : rows) {
    std::string line;
    for (auto [i, cell] : llvm::enumerate(row.cells)) {
      bool runsOn = i + 1 == row.cells.size() && i + 1 < widths.size();
      std::string gap(runsOn ? 0 : widths[i] - cell.size(), ' ');
      bool isPainted = row.colour && (i == 0 || &row == &rows.front());
      std::string text = isPainted ? paint(os, *row.colour, cell) : cell;
      line += (alignments[i] == 'r' ? gap + text : text + gap) + "  ";
    }
    os << StringRef(line).rtrim() << "\n";
  }
}

} // namespace misfold
