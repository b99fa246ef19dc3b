add_library(fluxarium_parsers STATIC parsers.cpp)
target_link_libraries(fluxarium_parsers
  PUBLIC fluxarium_test_support
  PRIVATE fluxarium_mapping_input fluxarium_reservoir_deck fluxarium_scan fluxarium_sweep)
fluxarium_add_test(parser_tests SOURCES parser_test.cpp LIBRARIES fluxarium_parsers)

# Elsewhere it is only compiled, for the linter.
if(FLUXARIUM_SANITIZE MATCHES "fuzzer")
  add_executable(fuzz_parsers fuzz_main.cpp)
  target_link_options(fuzz_parsers PRIVATE -fsanitize=fuzzer)
else()
  add_library(fuzz_parsers OBJECT fuzz_main.cpp)
endif()
target_link_libraries(fuzz_parsers PRIVATE fluxarium_parsers)
