# What misfold-replay shares with the rest.
misfold_library(misfold_verdicts NO_MLIR
  SOURCES ChildProcess.cpp Verdict.cpp
  LINKS misfold_values)

misfold_library(misfold_core
  SOURCES
    Case.cpp
    CaseFile.cpp
    Compiler.cpp
    Constants.cpp
    Isolated.cpp
    Judgement.cpp
    Layout.cpp
    PatternLog.cpp
    Recipe.cpp
    Stage.cpp
    Subprocess.cpp
    Validity.cpp
    Worker.cpp
  LINKS misfold_verdicts)
