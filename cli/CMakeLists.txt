add_executable(waycount_cli)
waycount_sources(waycount_cli cli)
# CLI11's templates take long to compile, so its one user stays out of the folder's unit.
set_source_files_properties(arguments.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON COMPILE_OPTIONS -O1)
set_target_properties(waycount_cli PROPERTIES OUTPUT_NAME waycount)
target_compile_definitions(waycount_cli PRIVATE WAYCOUNT_VERSION="${PROJECT_VERSION}")
file(RELATIVE_PATH libexec ${CMAKE_INSTALL_FULL_BINDIR} ${CMAKE_INSTALL_FULL_LIBEXECDIR}/waycount)
target_compile_definitions(waycount_cli PRIVATE WAYCOUNT_LIBEXEC="${libexec}")
target_link_libraries(waycount_cli PRIVATE waycount waycount::fmt waycount::cli11)
install(TARGETS waycount_cli)
install(FILES completion.bash DESTINATION ${CMAKE_INSTALL_DATADIR}/bash-completion/completions RENAME waycount)
if(NOT CMAKE_CROSSCOMPILING)
  add_custom_command(TARGET waycount_cli POST_BUILD
    COMMAND ${CMAKE_COMMAND} -DPROGRAM=$<TARGET_FILE:waycount_cli> -DPAGE=${PROJECT_BINARY_DIR}/waycount.1
            -P ${PROJECT_SOURCE_DIR}/cmake/ManPage.cmake)
  install(FILES ${PROJECT_BINARY_DIR}/waycount.1 DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
endif()
