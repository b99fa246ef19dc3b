add_library(fluxarium_reservoir_examples STATIC
  bench_five_spot.cpp deck_text.cpp examples.cpp faulted_anticline.cpp five_spot.cpp gas_injection.cpp geology.cpp
  plain.cpp)
target_link_libraries(fluxarium_reservoir_examples PUBLIC glm::glm PRIVATE fmt::fmt)
