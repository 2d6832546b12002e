//===- DoctorOutput.cpp - What misfold doctor prints ----------------------===//

#include "report/DoctorOutput.h"

#include "compiler/tool/ProjectTools.h"
#include "support/io/Terminal.h"

namespace misfold {

void print(raw_ostream &os, const Dependency &dependency) {
  bool isFound = !dependency.found.empty();
  os << formatv("{0,-12} {1}\n", dependency.name,
                isFound ? dependency.found : "missing");
  if (!isFound)
    os << formatv("  so {0}\n  note: {1}\n", dependency.without,
                  dependency.remedy);
}

void print(raw_ostream &os, const TargetHealth &target) {
  const TargetSelfTest &test = target.test;
  os << formatv("{0,-12} {1}\n", target.name,
                test.seesFault ? "works, and sees a planted fault"
                : test.works   ? "misses a planted fault, whose verdict is " +
                                     printable(test.reason)
                : target.isAvailable ? "is broken: " + printable(test.reason)
                                     : "is not available");
}

json::Value describe(ArrayRef<Dependency> dependencies,
                     ArrayRef<TargetHealth> targets) {
  json::Array needs, tested;
  for (const Dependency &dependency : dependencies) {
    bool isFound = !dependency.found.empty();
    json::Object tools;
    for (StringRef name : dependency.tools)
      if (isFound)
        tools[name] = json::Array(llvm::map_range(findTool(name), jsonText));
    needs.push_back(
        json::Object{{"name", dependency.name},
                     {"found", isFound ? jsonText(dependency.found) : nullptr},
                     {"tools", std::move(tools)},
                     {"turns_off", isFound ? "" : dependency.without},
                     {"hint", jsonText(isFound ? "" : dependency.remedy)}});
  }
  for (const TargetHealth &target : targets)
    tested.push_back(json::Object{{"name", target.name},
                                  {"available", target.isAvailable},
                                  {"works", target.test.works},
                                  {"sees_fault", target.test.seesFault},
                                  {"reason", jsonText(target.test.reason)}});
  return json::Object{{"needs", std::move(needs)},
                      {"targets", std::move(tested)}};
}

} // namespace misfold
