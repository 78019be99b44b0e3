add_executable(waycount_cli)
waycount_sources(waycount_cli cli)
# CLI11's templates take long to compile, so its one user stays out of the folder's unit.
set_source_files_properties(arguments.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON COMPILE_OPTIONS -O1)
set_target_properties(waycount_cli PROPERTIES OUTPUT_NAME waycount)
target_compile_definitions(waycount_cli PRIVATE WAYCOUNT_VERSION="${PROJECT_VERSION}")
target_link_libraries(waycount_cli PRIVATE waycount waycount::fmt waycount::cli11)
install(TARGETS waycount_cli)
