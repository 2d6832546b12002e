"""Parses MLIR with the tree-sitter grammar, whose wheel has no command line.

Usage: parse_mlir.py [FILE]

Prints `LINE:COLUMN: error: ...` for the first node that is an error or is missing,
and then exits with 1. Each part between `// -----` lines is parsed separately.
"""

import sys

import tree_sitter
import tree_sitter_mlir

SEPARATOR = b"// -----\n"


def first_fault(node: tree_sitter.Node) -> tree_sitter.Node:
    """Follows the first child with a parse error down to the innermost node."""
    for child in node.children:
        if child.has_error:
            return first_fault(child)
    return node


def main() -> int:
    if sys.argv[1:] == ["--version"]:
        return 0
    with open(sys.argv[1] if sys.argv[1:] else "/dev/stdin", "rb") as file:
        text = file.read()
    parser = tree_sitter.Parser(tree_sitter.Language(tree_sitter_mlir.language()))
    line = 1
    for part in text.split(SEPARATOR):
        root = parser.parse(part).root_node
        if root.has_error:
            node = first_fault(root)
            row, column = node.start_point
            found = (node.text or b"").decode(errors="replace").split("\n")[0]
            what = f"misses {node.type}" if node.is_missing else f"rejects {found[:60]}"
            print(f"{line + row}:{column + 1}: error: the grammar {what}")
            return 1
        line += part.count(b"\n") + 1
    return 0


if __name__ == "__main__":
    sys.exit(main())
