// RUN: timeout 9 mlir-opt %{s:real} %if a %{ --cse %} %else %{ -p=m(a) %} >> %t
// RUN: (cd %S; cp %t %t.b) && cat %t.b | tee -a %t1 | not grep "$(x)" 2> %t2
// RUN: split-file %s %t.d; diff <(sed -i x %t) %t.d/*.mlir @flags %(line+1)
// END.
