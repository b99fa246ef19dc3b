add_library(fluxarium_reservoir_flow STATIC
  advice.cpp bore_plan.cpp equations.cpp head_memory.cpp ledger.cpp network.cpp newton.cpp reservoir.cpp
  step_length.cpp)
target_link_libraries(fluxarium_reservoir_flow
  PUBLIC fluxarium_run fluxarium_device fluxarium_reservoir_fluid fluxarium_reservoir_linear PRIVATE fmt::fmt)
# Unrolls the loops over phases, so that their duals stay in registers.
set_source_files_properties(equations.cpp PROPERTIES COMPILE_OPTIONS -fpeel-loops)

if(FLUXARIUM_HAS_CUDA)
  target_sources(fluxarium_reservoir_flow PRIVATE kernels.cu)
endif()
