# Finds the libraries that a program links along with waycount. Each becomes a target waycount::NAME.
find_package(Threads REQUIRED)

function(waycount_missing what debian_package)
  message(FATAL_ERROR "${what} was not found. On Debian: apt-get install ${debian_package}. "
                      "Elsewhere, use waycount's environment.yml")
endfunction()

# Finds a library by its CMake package. The version is compared here, because some packages turn down a
# request for an older major version than their own.
macro(waycount_find_package package lowest debian_package)
  find_package(${package} CONFIG QUIET)
  if(NOT ${package}_FOUND OR ${package}_VERSION VERSION_LESS ${lowest})
    waycount_missing("${package} ${lowest} or later" "${debian_package}")
  endif()
endmacro()

function(waycount_target name)
  if(NOT TARGET waycount::${name})
    add_library(waycount::${name} INTERFACE IMPORTED)
    target_link_libraries(waycount::${name} INTERFACE ${ARGN})
  endif()
endfunction()

# For GMP, MPFR and FLINT, which Debian and conda-forge ship without a CMake package.
function(waycount_find_files name debian_package header)
  find_path(WAYCOUNT_${name}_INCLUDE ${header})
  if(NOT WAYCOUNT_${name}_INCLUDE)
    waycount_missing(${header} ${debian_package})
  endif()
  set(libraries)
  foreach(library IN LISTS ARGN)
    find_library(WAYCOUNT_${library}_LIBRARY ${library})
    if(NOT WAYCOUNT_${library}_LIBRARY)
      waycount_missing(lib${library} ${debian_package})
    endif()
    list(APPEND libraries ${WAYCOUNT_${library}_LIBRARY})
  endforeach()
  waycount_target(${name} ${libraries})
  target_include_directories(waycount::${name} INTERFACE ${WAYCOUNT_${name}_INCLUDE})
endfunction()

waycount_find_files(gmp libgmp-dev gmpxx.h gmpxx gmp)
waycount_find_files(mpfr libmpfr-dev mpfr.h mpfr)
# This header came with FLINT 2.9, the lowest version that will do.
waycount_find_files(flint libflint-dev flint/nmod.h flint)

waycount_find_package(fmt 9.1 libfmt-dev)
waycount_target(fmt fmt::fmt)
find_package(PNG 1.6 QUIET)
if(NOT PNG_FOUND)
  waycount_missing("libpng 1.6 or later" libpng-dev)
endif()
waycount_target(png PNG::PNG)
waycount_find_package(yaml-cpp 0.7 libyaml-cpp-dev)
# The target has its namespace from version 0.8.
waycount_target(yaml $<IF:$<TARGET_EXISTS:yaml-cpp::yaml-cpp>,yaml-cpp::yaml-cpp,yaml-cpp>)
