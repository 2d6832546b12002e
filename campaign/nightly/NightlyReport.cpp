//===- NightlyReport.cpp - The outcome of a nightly job -------------------===//

#include "campaign/nightly/NightlyReport.h"

namespace misfold {

json::Value toJSON(const NightlyCheck &check) {
  return json::Object{{"group", int(check.group)},
                      {"outcome", int(check.outcome)},
                      {"name", jsonText(check.name)},
                      {"message", jsonText(check.message)},
                      {"details", jsonText(check.details)},
                      {"seconds", check.seconds},
                      {"latent", check.isLatent}};
}

bool fromJSON(const json::Value &value, NightlyCheck &check, json::Path path) {
  json::ObjectMapper fields(value, path);
  int group = 0, outcome = 0;
  if (!fields || !fields.map("group", group) || !fields.map("outcome", outcome))
    return false;
  check.group = NightlyCheck::Group(group);
  check.outcome = NightlyCheck::Outcome(outcome);
  return fields.map("name", check.name) &&
         fields.map("message", check.message) &&
         fields.map("details", check.details) &&
         fields.map("seconds", check.seconds) &&
         fields.map("latent", check.isLatent);
}

std::vector<const NightlyCheck *>
NightlyReport::select(std::optional<NightlyCheck::Group> group,
                      std::optional<NightlyCheck::Outcome> outcome) const {
  std::vector<const NightlyCheck *> all;
  for (const NightlyCheck &check : checks)
    if (check.group == group.value_or(check.group) &&
        check.outcome == outcome.value_or(check.outcome))
      all.push_back(&check);
  return all;
}

Exit NightlyReport::status() const {
  return !select({}, NightlyCheck::Broken).empty()   ? Exit::HarnessFailed
         : !select({}, NightlyCheck::Failed).empty() ? Exit::Finding
                                                     : Exit::Success;
}

} // namespace misfold
