# Windows on one display would take the keyboard focus and the clipboard from each other.
if(@name@_TESTS)
  set_tests_properties(${@name@_TESTS} PROPERTIES RESOURCE_LOCK display)
endif()
