misfold_library(misfold_campaign
  SOURCES
    Bundle.cpp
    ChoiceShrinker.cpp
    Executor.cpp
    Finding.cpp
    Ledger.cpp
    Plan.cpp
    Regressions.cpp
    Report.cpp
    Store.cpp
    Supervisor.cpp
    Tally.cpp
    Triage.cpp
  LINKS misfold_backends misfold_generators misfold_oracles SQLiteCpp)
