// RUN: misfold eval %s | FileCheck %s --match-full-lines

// `eval` takes vscale to be 4.
// CHECK-LABEL: @lanes
// CHECK-NEXT: index: 4
// CHECK-NEXT: vector<2x[1]xi1>: 1 1 1 1 0 0 0 0
// CHECK-NEXT: vector<[2]xindex>: 0 1 2 3 9 9 9 9
// CHECK-NEXT: vector<2xindex>: 2 3
func.func @lanes() -> (index, vector<2x[1]xi1>, vector<[2]xindex>, vector<2xindex>) {
  %vscale = vector.vscale
  %mask = vector.constant_mask [1, 1] : vector<2x[1]xi1>
  %steps = vector.step : vector<[2]xindex>
  %nines = arith.constant dense<9> : vector<[1]xindex>
  %both = vector.scalable.insert %nines, %steps[1] : vector<[1]xindex> into vector<[2]xindex>
  %pair = vector.scalable.extract %steps[2] : vector<2xindex> from vector<[2]xindex>
  return %vscale, %mask, %both, %pair : index, vector<2x[1]xi1>, vector<[2]xindex>, vector<2xindex>
}
