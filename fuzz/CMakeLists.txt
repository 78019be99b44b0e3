# Each NAME_fuzz.cpp defines wc::fuzz::NAME, and has its seeds in seeds/NAME.
file(GLOB target_files CONFIGURE_DEPENDS *_fuzz.cpp)

if(WAYCOUNT_TESTS)
  find_package(GTest REQUIRED)
  add_executable(test_fuzz replay_test.cpp ${target_files})
  waycount_sources(test_fuzz)
  set_target_properties(test_fuzz PROPERTIES UNITY_BUILD_MODE BATCH)
  target_compile_options(test_fuzz PRIVATE -O0)
  target_link_libraries(test_fuzz PRIVATE waycount waycount::fmt GTest::gtest_main)
  add_dependencies(tests test_fuzz)
  add_test(NAME fuzz COMMAND test_fuzz --gtest_brief=1 WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR})
endif()

if(WAYCOUNT_FUZZ)
  # The parsers need no engine, and instrumenting those would take minutes.
  add_library(fuzzed_parsers STATIC ${target_files})
  waycount_sources(fuzzed_parsers src/base src/model src/io)
  target_include_directories(fuzzed_parsers PUBLIC ../include)
  target_link_libraries(fuzzed_parsers PUBLIC waycount::gmp waycount::mpfr waycount::fmt waycount::png
                                              waycount::yaml waycount::highway waycount::flint
                                              waycount::text_and_pictures)
  foreach(file IN LISTS target_files)
    string(REGEX REPLACE ".*/(.*)_fuzz.cpp" "\\1" name ${file})
    add_executable(fuzz_${name} entry.cpp)
    target_compile_definitions(fuzz_${name} PRIVATE WAYCOUNT_FUZZ_TARGET=${name})
    target_link_libraries(fuzz_${name} PRIVATE fuzzed_parsers -fsanitize=fuzzer)
  endforeach()
endif()
