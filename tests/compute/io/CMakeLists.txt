fluxarium_add_test(io_tests SOURCES atomic_file_test.cpp formats_test.cpp LIBRARIES fluxarium_io)
