# Writes each of FILES to OUTPUT as a C++ initialiser: {"/name", "\x.."}.
set(rows "")
foreach(path IN LISTS FILES)
  cmake_path(GET path FILENAME name)
  file(READ ${path} bytes HEX)
  string(REGEX REPLACE "(..)" "\\\\x\\1" bytes "${bytes}")
  string(APPEND rows "{\"/${name}\", \"${bytes}\"},\n")
endforeach()
file(WRITE ${OUTPUT} "${rows}")
