// a * x + y, four lanes at a time under a mask, with the largest result.

func.func @axpy(%a: f32, %x: tensor<?xf32>, %y: tensor<?xf32>) -> (tensor<?xf32>, f32) {
  %c0 = arith.constant 0 : index
  %c4 = arith.constant 4 : index
  %zero = arith.constant 0.0 : f32
  %size = tensor.dim %x, %c0 : tensor<?xf32>
  %scale = vector.broadcast %a : f32 to vector<4xf32>
  %all, %peak = scf.for %i = %c0 to %size step %c4 iter_args(%out = %y, %most = %zero) -> (tensor<?xf32>, f32) {
    %left = affine.min affine_map<(i)[n] -> (4, n - i)>(%i)[%size]
    %mask = vector.create_mask %left : vector<4xi1>
    %xs = vector.mask %mask { vector.transfer_read %x[%i], %zero {in_bounds = [true]} : tensor<?xf32>, vector<4xf32> } : vector<4xi1> -> vector<4xf32>
    %ys = vector.transfer_read %out[%i], %zero, %mask : tensor<?xf32>, vector<4xf32>
    %sum = vector.fma %scale, %xs, %ys : vector<4xf32>
    %next = vector.mask %mask { vector.transfer_write %sum, %out[%i] {in_bounds = [true]} : vector<4xf32>, tensor<?xf32> } : vector<4xi1> -> tensor<?xf32>
    %larger = vector.mask %mask { vector.reduction <maximumf>, %sum, %most : vector<4xf32> into f32 } : vector<4xi1> -> f32
    scf.yield %next, %larger : tensor<?xf32>, f32
  }
  return %all, %peak : tensor<?xf32>, f32
}
