# Windows on one display would take the keyboard focus and the clipboard from each other.
if(gui_tests_TESTS)
  set_tests_properties(${gui_tests_TESTS} PROPERTIES RESOURCE_LOCK display)
endif()
