find_package(Python 3.10 COMPONENTS Interpreter Development.Module)
if(NOT Python_FOUND)
  waycount_missing("Python.h, of Python 3.10 or later," python3-dev)
endif()
execute_process(COMMAND ${Python_EXECUTABLE} -m nanobind --cmake_dir
                OUTPUT_VARIABLE nanobind_ROOT OUTPUT_STRIP_TRAILING_WHITESPACE)
find_package(nanobind CONFIG REQUIRED)

nanobind_add_module(waycount_python NOMINSIZE NOSTRIP NB_SUPPRESS_WARNINGS)
waycount_sources(waycount_python python/native)
target_compile_definitions(waycount_python PRIVATE WAYCOUNT_VERSION="${PROJECT_VERSION}")
target_link_libraries(waycount_python PRIVATE waycount waycount::fmt)

# The build folder's python/ holds a whole package, whose Python files are links to the sources.
set(package ${CMAKE_CURRENT_BINARY_DIR}/waycount)
set_target_properties(waycount_python PROPERTIES OUTPUT_NAME _core LIBRARY_OUTPUT_DIRECTORY ${package})
file(MAKE_DIRECTORY ${package})
file(GLOB modules CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR}/waycount waycount/*.py)
foreach(module IN LISTS modules)
  file(CREATE_LINK ${CMAKE_CURRENT_SOURCE_DIR}/waycount/${module} ${package}/${module} SYMBOLIC COPY_ON_ERROR)
endforeach()

if(SKBUILD)
  install(TARGETS waycount_python LIBRARY DESTINATION waycount COMPONENT python)
  install(TARGETS waycount_cli RUNTIME DESTINATION ${SKBUILD_SCRIPTS_DIR} COMPONENT python)
  if(WAYCOUNT_PLAY)
    install(TARGETS waycount_play RUNTIME DESTINATION ${SKBUILD_SCRIPTS_DIR} COMPONENT python)
  endif()
endif()
