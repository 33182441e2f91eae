# A host that embeds opgate builds only the libraries that it links.
if(NOT OPGATE_INSTALL)
  set(on_demand EXCLUDE_FROM_ALL)
endif()
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_CXX_VISIBILITY_PRESET hidden)
set(CMAKE_VISIBILITY_INLINES_HIDDEN ON)
if(NOT MSVC)
  # -O3 takes much longer to build than it saves.
  add_compile_options($<$<CONFIG:Release>:-O2>)
  # Tables, scales and estimates are worked out in floating point, and a fused multiply-add would change them from one
  # machine to another.
  add_compile_options(-ffp-contract=off)
  add_compile_options($<$<PLATFORM_ID:Linux>:-ffunction-sections>) # for cmake/hot_code.ld
endif()
# MinGW's g++ counts on the registers that its own copy of an inline function spares, and the linker may pick another.
if(MINGW AND CMAKE_CXX_COMPILER_ID STREQUAL GNU)
  add_compile_options(-fno-ipa-ra)
endif()
# Most of a file's time goes on the headers that its neighbours include too.
set(CMAKE_UNITY_BUILD ${OPGATE_UNITY_SOURCES})
set(CMAKE_UNITY_BUILD_BATCH_SIZE 0)

function(opgate_objects name)
  add_library(${name} OBJECT EXCLUDE_FROM_ALL ${ARGN})
  target_link_libraries(${name} PRIVATE opgate_internal)
  opgate_warnings(${name})
endfunction()

function(opgate_library name kind)
  opgate_component(${name} ${kind} ${on_demand} ${ARGN})
  target_include_directories(opgate_${name} INTERFACE $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>
                                                      $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)
  set_target_properties(opgate_${name} PROPERTIES LINKER_LANGUAGE CXX)
endfunction()

file(GLOB_RECURSE prebuilt_sources CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} *.cpp)
list(FILTER prebuilt_sources EXCLUDE REGEX "^(cli|c_api|python|web)/")
if(WIN32)
  list(REMOVE_ITEM prebuilt_sources io/platform/posix.cpp)
else()
  list(REMOVE_ITEM prebuilt_sources io/platform/windows.cpp)
endif()
opgate_objects(opgate_prebuilt_objects ${prebuilt_sources})
# The HTML report carries its script and style with it. Editing one of them configures the build again.
foreach(part report.js report.css viewer.html)
  file(READ render/page/${part} ${part})
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS render/page/${part})
endforeach()
configure_file(render/page/files.hpp.in embedded/render/page/files.hpp @ONLY)
set_source_files_properties(render/render.cpp PROPERTIES INCLUDE_DIRECTORIES ${CMAKE_CURRENT_BINARY_DIR}/embedded)
set_target_properties(opgate_prebuilt_objects PROPERTIES UNITY_BUILD_MODE GROUP)
foreach(source IN LISTS prebuilt_sources)
  if(source MATCHES "^([a-z_]+)/")
    set_source_files_properties(${source} PROPERTIES UNITY_GROUP ${CMAKE_MATCH_1})
  endif()
endforeach()
# The macros of windows.h must reach no other file.
set_source_files_properties(io/platform/windows.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
# The evaluator is too slow to use, even in tests, unless its loops are vectorised.
file(GLOB evaluator_sources CONFIGURE_DEPENDS ethos_u/evaluator/*.cpp)
set_source_files_properties(${evaluator_sources} ethos_u/stream/weights.cpp ethos_u/stream/compress.cpp
                            ethos_u/stream/byte_set.cpp PROPERTIES COMPILE_OPTIONS $<$<NOT:$<BOOL:${MSVC}>>:-O3>)
# The largest file stays apart, so that it builds beside the rest of its directory.
set_source_files_properties(ethos_u/lowering/lower.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
# Clang would emit only one of the two symbols of an inline destructor.
if(CMAKE_CXX_COMPILER_ID MATCHES Clang)
  set_source_files_properties(fmt.cpp PROPERTIES COMPILE_OPTIONS "-Xclang;-mno-constructor-aliases")
endif()

opgate_library(prebuilt STATIC $<TARGET_OBJECTS:opgate_prebuilt_objects>)
target_compile_features(opgate_prebuilt INTERFACE cxx_std_20)

if(NOT EMSCRIPTEN)
  add_subdirectory(c_api)
endif()

if(OPGATE_BUILD_COMMAND)
  find_package(CLI11 2.1 REQUIRED)
  find_package(Threads REQUIRED)
  file(GLOB command_sources CONFIGURE_DEPENDS cli/*.cpp)
  add_executable(opgate ${command_sources})
  target_link_libraries(opgate PRIVATE opgate::prebuilt opgate_internal CLI11::CLI11 Threads::Threads)
  set_source_files_properties(cli/main.cpp PROPERTIES COMPILE_DEFINITIONS OPGATE_VERSION="${PROJECT_VERSION}")
  set_target_properties(opgate PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
  opgate_warnings(opgate)
  target_compile_options(opgate PRIVATE $<$<CONFIG:Release>:-O1>)

  # A Windows shell leaves *.tflite for the program to expand, which these objects of the C library turn on.
  if(MSVC)
    target_link_options(opgate PRIVATE wsetargv.obj)
  elseif(MINGW)
    target_link_options(opgate PRIVATE -municode)
    target_link_libraries(opgate PRIVATE -l:CRT_glob.o)
  endif()

  # Loading libstdc++ takes longer than checking a model does.
  if(OPGATE_STATIC_COMMAND AND NOT WIN32)
    include(CheckLinkerFlag)
    check_linker_flag(CXX -static OPGATE_CAN_LINK_STATICALLY)
    if(OPGATE_CAN_LINK_STATICALLY)
      target_link_options(opgate PRIVATE -static LINKER:--gc-sections,--eh-frame-hdr)
    endif()
    # A static program registers its unwind tables, which the first exception then sorts, for longer than a check takes.
    # Leaving these weak calls unresolved has it use the header's sorted table. Only GNU ld takes all of this.
    set(hot_code ${PROJECT_SOURCE_DIR}/cmake/hot_code.ld)
    set(quick_start LINKER:--wrap=__register_frame_info,--wrap=__deregister_frame_info LINKER:-T,${hot_code})
    check_linker_flag(CXX "-static;${quick_start}" OPGATE_CAN_START_QUICKLY)
    if(OPGATE_CAN_START_QUICKLY)
      target_link_options(opgate PRIVATE ${quick_start})
      set_target_properties(opgate PROPERTIES LINK_DEPENDS ${hot_code})
    endif()
  endif()
  add_subdirectory(web)
endif()

if(OPGATE_BUILD_PYTHON)
  add_subdirectory(python)
endif()
