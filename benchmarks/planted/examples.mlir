// For each planted rewrite, a function of the same name that its bug
// miscompiles. The pass does no folding, so constants can stand in for any
// input.

func.func @SliceOfSlice(%t: tensor<8xi32>) -> tensor<2xi32> {
  %a = tensor.extract_slice %t[1] [4] [2] : tensor<8xi32> to tensor<4xi32>
  %b = tensor.extract_slice %a[1] [2] [1] : tensor<4xi32> to tensor<2xi32>
  return %b : tensor<2xi32>
}

func.func @ExtractOfSlice(%t: tensor<2x4xi32>) -> i32 {
  %c1 = arith.constant 1 : index
  %row = tensor.extract_slice %t[1, 1] [1, 2] [1, 2]
      : tensor<2x4xi32> to tensor<2xi32>
  %x = tensor.extract %row[%c1] : tensor<2xi32>
  return %x : i32
}

func.func @ExtractOfTranspose(%t: tensor<2x2x2xi32>) -> i32 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %a = linalg.transpose ins(%t : tensor<2x2x2xi32>) outs(%t : tensor<2x2x2xi32>)
      permutation = [1, 2, 0]
  %x = tensor.extract %a[%c1, %c0, %c0] : tensor<2x2x2xi32>
  return %x : i32
}

func.func @TransposeOfTranspose(%t: tensor<2x2x2xi32>) -> tensor<2x2x2xi32> {
  %a = linalg.transpose ins(%t : tensor<2x2x2xi32>) outs(%t : tensor<2x2x2xi32>)
      permutation = [1, 0, 2]
  %b = linalg.transpose ins(%a : tensor<2x2x2xi32>) outs(%t : tensor<2x2x2xi32>)
      permutation = [0, 2, 1]
  return %b : tensor<2x2x2xi32>
}

func.func @ExtractOfBroadcast(%t: tensor<2xi32>, %d: tensor<2x2xi32>) -> i32 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %a = linalg.broadcast ins(%t : tensor<2xi32>) outs(%d : tensor<2x2xi32>)
      dimensions = [1]
  %x = tensor.extract %a[%c1, %c0] : tensor<2x2xi32>
  return %x : i32
}

func.func @ExtractOfInsert(%t: tensor<2xi32>) -> i32 {
  %c1 = arith.constant 1 : index
  %one = arith.muli %c1, %c1 : index
  %new = arith.constant -77 : i32
  %a = tensor.insert %new into %t[%one] : tensor<2xi32>
  %x = tensor.extract %a[%c1] : tensor<2xi32>
  return %x : i32
}

func.func @SliceOfInsert(%s: tensor<2xi32>, %t: tensor<4xi32>) -> tensor<2xi32> {
  %a = tensor.insert_slice %s into %t[0] [2] [2]
      : tensor<2xi32> into tensor<4xi32>
  %b = tensor.extract_slice %a[0] [2] [1] : tensor<4xi32> to tensor<2xi32>
  return %b : tensor<2xi32>
}

func.func @ExtractOfElements(%a: i32, %b: i32) -> i32 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %t = tensor.from_elements %a, %a, %a, %b, %b, %b : tensor<2x3xi32>
  %x = tensor.extract %t[%c1, %c0] : tensor<2x3xi32>
  return %x : i32
}

func.func @ExtractOfShuffle() -> i32 {
  %a = arith.constant dense<[1, 2, 3]> : vector<3xi32>
  %b = arith.constant dense<[4, 5]> : vector<2xi32>
  %v = vector.shuffle %a, %b [0, 3] : vector<3xi32>, vector<2xi32>
  %x = vector.extract %v[1] : i32 from vector<2xi32>
  return %x : i32
}

func.func @PadOfPad(%t: tensor<2xi32>) -> tensor<4xi32> {
  %zero = arith.constant 0 : i32
  %one = arith.constant 1 : i32
  %a = tensor.pad %t low[1] high[0] {
  ^bb0(%i: index):
    tensor.yield %zero : i32
  } : tensor<2xi32> to tensor<3xi32>
  %b = tensor.pad %a low[0] high[1] {
  ^bb0(%i: index):
    tensor.yield %one : i32
  } : tensor<3xi32> to tensor<4xi32>
  return %b : tensor<4xi32>
}

func.func @DimOfSlice(%t: tensor<2x4xi32>) -> index {
  %c0 = arith.constant 0 : index
  %row = tensor.extract_slice %t[0, 0] [1, 3] [1, 1]
      : tensor<2x4xi32> to tensor<3xi32>
  %size = tensor.dim %row, %c0 : tensor<3xi32>
  return %size : index
}

func.func @DimOfPack(%t: tensor<5xi32>, %d: tensor<3x2xi32>, %x: i32) -> index {
  %c0 = arith.constant 0 : index
  %a = linalg.pack %t padding_value(%x : i32) inner_dims_pos = [0]
      inner_tiles = [2] into %d : tensor<5xi32> -> tensor<3x2xi32>
  %size = tensor.dim %a, %c0 : tensor<3x2xi32>
  return %size : index
}

func.func @CollapseOfExpand(%t: tensor<4x3xi32>) -> tensor<?x?xi32> {
  %c2 = arith.constant 2 : index
  %c3 = arith.constant 3 : index
  %a = tensor.cast %t : tensor<4x3xi32> to tensor<?x?xi32>
  %b = tensor.expand_shape %a [[0, 1], [2]] output_shape [%c2, 2, %c3]
      : tensor<?x?xi32> into tensor<?x2x?xi32>
  %c = tensor.collapse_shape %b [[0], [1, 2]]
      : tensor<?x2x?xi32> into tensor<?x?xi32>
  return %c : tensor<?x?xi32>
}

func.func @WholeSlice(%t: tensor<4xi32>) -> tensor<?xi32> {
  %c3 = arith.constant 3 : index
  %a = tensor.cast %t : tensor<4xi32> to tensor<?xi32>
  %b = tensor.extract_slice %a[0] [%c3] [1] : tensor<?xi32> to tensor<?xi32>
  return %b : tensor<?xi32>
}

#same = affine_map<(i) -> (i)>
func.func @OverwrittenFill(%t: tensor<2xi32>, %x: i32) -> tensor<2xi32> {
  %a = linalg.fill ins(%x : i32) outs(%t : tensor<2xi32>) -> tensor<2xi32>
  %b = linalg.generic
      {indexing_maps = [#same, #same], iterator_types = ["parallel"]}
      ins(%t : tensor<2xi32>) outs(%a : tensor<2xi32>) {
  ^bb0(%in: i32, %out: i32):
    %sum = arith.addi %in, %out : i32
    linalg.yield %sum : i32
  } -> tensor<2xi32>
  return %b : tensor<2xi32>
}

func.func @SingleTrip() -> index {
  %c0 = arith.constant 0 : index
  %c2 = arith.constant 2 : index
  %c3 = arith.constant 3 : index
  %last = scf.for %i = %c0 to %c3 step %c2 iter_args(%x = %c3) -> index {
    scf.yield %i : index
  }
  return %last : index
}

func.func @InvariantLoop(%a: i32, %b: i32) -> i32 {
  %c1 = arith.constant 1 : index
  %one = arith.muli %c1, %c1 : index
  %last = scf.for %i = %c1 to %one step %c1 iter_args(%x = %a) -> i32 {
    scf.yield %b : i32
  }
  return %last : i32
}

func.func @ReadInBounds(%t: tensor<4xi32>, %padding: i32) -> i32 {
  %c1 = arith.constant 1 : index
  %v = vector.transfer_read %t[%c1], %padding : tensor<4xi32>, vector<4xi32>
  %x = vector.extract %v[3] : i32 from vector<4xi32>
  return %x : i32
}

func.func @MulByZero() -> f32 {
  %x = arith.constant -2.0 : f32
  %zero = arith.constant 0.0 : f32
  %y = arith.mulf %x, %zero : f32
  return %y : f32
}

func.func @AddZero() -> f32 {
  %x = arith.constant -0.0 : f32
  %zero = arith.constant 0.0 : f32
  %y = arith.addf %x, %zero : f32
  return %y : f32
}

func.func @NegOfSub() -> f32 {
  %x = arith.constant 2.0 : f32
  %y = arith.subf %x, %x : f32
  %z = arith.negf %y : f32
  return %z : f32
}

func.func @SelectToMax() -> f32 {
  %x = arith.constant 0x7FC00000 : f32
  %one = arith.constant 1.0 : f32
  %above = arith.cmpf ogt, %x, %one : f32
  %y = arith.select %above, %x, %one : f32
  return %y : f32
}

func.func @RemToMask() -> i32 {
  %x = arith.constant -5 : i32
  %four = arith.constant 4 : i32
  %y = arith.remsi %x, %four : i32
  return %y : i32
}

func.func @CompareOfAdd() -> i1 {
  %x = arith.constant 127 : i8
  %one = arith.constant 1 : i8
  %y = arith.addi %x, %one : i8
  %below = arith.cmpi slt, %y, %one : i8
  return %below : i1
}

func.func @ShiftOfShift(%x: i8) -> i8 {
  %four = arith.constant 4 : i8
  %y = arith.shrsi %x, %four : i8
  %z = arith.shrsi %y, %four : i8
  return %z : i8
}

func.func @CompareOfExtension(%x: i8) -> i1 {
  %limit = arith.constant 255 : i32
  %y = arith.extsi %x : i8 to i32
  %below = arith.cmpi slt, %y, %limit : i32
  return %below : i1
}

func.func @DivToMul() -> f32 {
  %x = arith.constant 5.0 : f32
  %three = arith.constant 3.0 : f32
  %y = arith.divf %x, %three : f32
  return %y : f32
}

func.func @MulOfMul() -> f16 {
  %x = arith.constant 40000.0 : f16
  %two = arith.constant 2.0 : f16
  %half = arith.constant 0.5 : f16
  %zero = arith.constant 0.0 : f16
  %large = arith.maximumf %x, %zero : f16
  %y = arith.mulf %large, %two : f16
  %z = arith.mulf %y, %half : f16
  return %z : f16
}

func.func @FuseMulAdd() -> f32 {
  %x = arith.constant 4097.0 : f32
  %c = arith.constant -16777216.0 : f32
  %y = arith.mulf %x, %x : f32
  %z = arith.addf %y, %c : f32
  return %z : f32
}

func.func @IntegerRoundTrip() -> i32 {
  %x = arith.constant 16777217 : i32
  %y = arith.sitofp %x : i32 to f32
  %z = arith.fptosi %y : f32 to i32
  return %z : i32
}

func.func @NarrowMatmul(%init: tensor<1x1xi64>) -> tensor<1x1xi64> {
  %a = arith.constant dense<127> : tensor<1x3xi8>
  %b = arith.constant dense<127> : tensor<3x1xi8>
  %c = linalg.matmul ins(%a, %b : tensor<1x3xi8>, tensor<3x1xi8>)
      outs(%init : tensor<1x1xi64>) -> tensor<1x1xi64>
  return %c : tensor<1x1xi64>
}

func.func @NarrowReduction() -> i32 {
  %a = arith.constant dense<100> : vector<2xi8>
  %b = arith.extsi %a : vector<2xi8> to vector<2xi32>
  %sum = vector.reduction <add>, %b : vector<2xi32> into i32
  return %sum : i32
}

func.func @ExpToExp2() -> tensor<3xf32> {
  %x = arith.constant dense<[60.0, 70.0, 80.0]> : tensor<3xf32>
  %y = math.exp %x : tensor<3xf32>
  return %y : tensor<3xf32>
}

func.func @RoundByTrunc() -> f32 {
  %x = arith.constant 8388609.0 : f32
  %y = math.round %x : f32
  return %y : f32
}
