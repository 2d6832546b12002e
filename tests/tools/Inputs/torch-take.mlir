!rows = !torch.vtensor<[3,4],f32>
!indices = !torch.vtensor<[2,5],si64>
!taken = !torch.vtensor<[2,5],f32>
func.func @take(%rows: !rows, %indices: !indices) -> !taken {
  %last = torch.constant.int -1
  %no = torch.constant.bool false
  %0 = torch.aten.gather %rows, %last, %indices, %no : !rows, !torch.int, !indices, !torch.bool -> !taken
  return %0 : !taken
}
