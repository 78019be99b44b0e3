# The server is a program of its own, so that the command stays small and builds quickly.
file(GLOB page_files CONFIGURE_DEPENDS page/*)
add_custom_command(OUTPUT page_files.inc DEPENDS embed.cmake ${page_files} VERBATIM
                   COMMAND ${CMAKE_COMMAND} "-DFILES=${page_files}" -DOUTPUT=page_files.inc
                           -P ${CMAKE_CURRENT_SOURCE_DIR}/embed.cmake)
add_custom_target(waycount_page DEPENDS page_files.inc)

add_executable(waycount_play)
waycount_sources(waycount_play web/server)
add_dependencies(waycount_play waycount_page)
set_target_properties(waycount_play PROPERTIES OUTPUT_NAME waycount-play)
target_include_directories(waycount_play PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
target_link_libraries(waycount_play PRIVATE waycount waycount::fmt waycount::boost)
# Beast's templates take long to optimise, and the time of a request is spent in the library.
target_compile_options(waycount_play PRIVATE -O0)
install(TARGETS waycount_play DESTINATION ${CMAKE_INSTALL_LIBEXECDIR}/waycount OPTIONAL)
