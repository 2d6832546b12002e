// The miscompiled function is one that @main never calls.
// passes: --canonicalize
func.func @main() -> i32 {
  %one = arith.constant 1 : i32
  return %one : i32
}
func.func @bug(%a: index) -> index {
  %0 = arith.index_cast %a : index to i8
  %1 = arith.index_cast %0 : i8 to index
  return %1 : index
}
