# opgate needs only the headers of its dependencies, so Debian's packages serve a build for any platform. They are
# linked into a folder of their own, since the rest of /usr/include is for this machine.
set(borrowed ${PROJECT_BINARY_DIR}/borrowed)
file(MAKE_DIRECTORY ${borrowed})
foreach(folder boost catch2 CLI flatbuffers fmt nlohmann)
  file(CREATE_LINK /usr/include/${folder} ${borrowed}/${folder} SYMBOLIC)
endforeach()

foreach(library Boost::headers Catch2::Catch2 CLI11::CLI11 fmt::fmt nlohmann_json::nlohmann_json)
  add_library(${library} INTERFACE IMPORTED)
  target_include_directories(${library} INTERFACE ${borrowed})
endforeach()
set(OPGATE_FLATBUFFERS_INCLUDE ${borrowed})
# These two packages are still looked for, and keep the targets that they find defined.
set(Catch2_ROOT /usr)
set(CLI11_ROOT /usr)
