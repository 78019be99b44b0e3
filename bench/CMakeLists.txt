find_package(benchmark REQUIRED)
add_custom_target(benchmarks)

# Each folder with *_bench.cpp files is one program, bench_FOLDER. The baselines get -O3.
file(GLOB suites CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} */*_bench.cpp)
list(TRANSFORM suites REPLACE "/.*" "")
list(REMOVE_DUPLICATES suites)
foreach(suite IN LISTS suites)
  add_executable(bench_${suite})
  waycount_sources(bench_${suite} bench/${suite})
  target_include_directories(bench_${suite} PRIVATE .)
  target_compile_options(bench_${suite} PRIVATE -O3)
  target_link_libraries(bench_${suite} PRIVATE waycount waycount::fmt benchmark::benchmark_main)
  add_dependencies(benchmarks bench_${suite})
endforeach()

add_executable(hello_world hello_world.cpp)
add_dependencies(bench_start hello_world)
