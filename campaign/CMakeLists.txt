misfold_library(misfold_campaign FOLDERS .
  LINKS misfold_backends SQLiteCpp SQLite::SQLite3 benchmark::benchmark
    ${MISFOLD_FUZZER_NO_MAIN})
