// passes: --cse --canonicalize
func.func @kernel(%x: index) -> index {
  %narrow = arith.index_cast %x : index to i8
  %wide = arith.index_cast %narrow : i8 to index
  return %wide : index
}

func.func @main() -> index {
  %x = arith.constant 300 : index
  %r = call @kernel(%x) : (index) -> index
  return %r : index
}
