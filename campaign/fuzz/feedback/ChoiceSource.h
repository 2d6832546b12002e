//===- ChoiceSource.h - Where a run's choices come from -------------------===//

#ifndef MISFOLD_CAMPAIGN_FUZZ_FEEDBACK_CHOICESOURCE_H
#define MISFOLD_CAMPAIGN_FUZZ_FEEDBACK_CHOICESOURCE_H

#include "campaign/fuzz/Plan.h"
#include "campaign/fuzz/feedback/Feedback.h"

namespace misfold {

/// Without one, each case is drawn from the seed and its index.
class ChoiceSource {
public:
  virtual ~ChoiceSource() = default;
  /// The choices of the next case of one of the run's jobs; nothing if there
  /// are no more. Each is answered by a report() before the job asks again.
  virtual Expected<std::optional<Bytes>> next(unsigned job) = 0;
  virtual void report(unsigned job, const Feedback &feedback) = 0;
  /// How many of its cases were in the corpus when it started.
  virtual int64_t replayed() const { return 0; }
  /// The peak memory of the largest process that it has.
  virtual int64_t megabytes() const { return 0; }
  /// Is called when the run is over.
  virtual Error finish() { return Error::success(); }
};

/// The folder of a workdir that has libFuzzer's corpus.
inline std::string corpusFolder(StringRef workdir) {
  return workdir.rtrim('/').str() + "/corpus";
}

/// A libFuzzer for each job. They start from the inputs in `folder` and in
/// `shipped`, and share those that they add through `folder`.
Expected<std::unique_ptr<ChoiceSource>> libFuzzerSource(const Plan &plan,
                                                        unsigned jobs,
                                                        StringRef folder,
                                                        StringRef shipped);

/// Gives each input in `folder` once. If all have been run, it leaves there
/// only the few that have all their features, or the `most` that have the most
/// of them, and says so on `notes`.
Expected<std::unique_ptr<ChoiceSource>> minimizingSource(const Plan &plan,
                                                         StringRef folder,
                                                         size_t most,
                                                         raw_ostream &notes);

} // namespace misfold

#endif // MISFOLD_CAMPAIGN_FUZZ_FEEDBACK_CHOICESOURCE_H
