find_package(GTest REQUIRED)

add_library(waycount_test_support STATIC)
waycount_sources(waycount_test_support tests/support)
target_include_directories(waycount_test_support PUBLIC .)
target_link_libraries(waycount_test_support PUBLIC waycount waycount::fmt waycount::highway GTest::gtest_main)
add_custom_target(tests)

# Each folder with *_test.cpp files is one program, test_FOLDER. The folders mirror those of src.
file(GLOB_RECURSE folders CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} *_test.cpp)
list(TRANSFORM folders REPLACE "/[^/]*$" "")
list(REMOVE_DUPLICATES folders)
foreach(folder IN LISTS folders)
  cmake_path(GET folder FILENAME suite)
  add_executable(test_${suite})
  waycount_sources(test_${suite} tests/${folder})
  target_link_libraries(test_${suite} PRIVATE waycount_test_support)
  # Test code is long and runs briefly: optimising it costs more than it saves.
  target_compile_options(test_${suite} PRIVATE -O0)
  add_dependencies(tests test_${suite})
  add_test(NAME ${suite} COMMAND test_${suite} --gtest_brief=1 WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
endforeach()

# Draws the questions of differential/test_fronts.py.
add_executable(print_cases)
waycount_sources(print_cases tests/differential)
target_link_libraries(print_cases PRIVATE waycount_test_support)
target_compile_options(print_cases PRIVATE -O0)
