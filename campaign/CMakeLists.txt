misfold_library(misfold_campaign
  SOURCES
    Bundle.cpp
    ChoiceShrinker.cpp
    Executor.cpp
    Finding.cpp
    Intake.cpp
    KnownBugs.cpp
    Ledger.cpp
    Plan.cpp
    Probe.cpp
    Regressions.cpp
    Report.cpp
    Store.cpp
    Supervisor.cpp
    Tally.cpp
    Triage.cpp
  LINKS misfold_backends misfold_generators misfold_oracles SQLiteCpp)
