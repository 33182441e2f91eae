cmake_minimum_required(VERSION 3.21)
project(
  opgate
  VERSION 0.1.0
  DESCRIPTION "Says whether a neural-network target can run an operator and, if not, why"
  LANGUAGES C CXX)

option(OPGATE_BUILD_COMMAND "Build the opgate command" ${PROJECT_IS_TOP_LEVEL})
option(OPGATE_BUILD_PYTHON "Build the Python module; pip sets this" OFF)
option(OPGATE_BUILD_TESTS "Build the tests and examples" OFF)
option(OPGATE_BUILD_BENCHMARKS "Build the benchmarks" OFF)
option(OPGATE_INSTALL "Install the headers, libraries and command" ${PROJECT_IS_TOP_LEVEL})
option(OPGATE_STATIC_COMMAND "Link the command statically where the platform allows" ON)
option(OPGATE_UNITY_SOURCES "Compile each directory of src as one file" ON)
option(OPGATE_UNITY_TESTS "Compile each directory of tests as one file" OFF)
option(OPGATE_WERROR "Treat warnings in opgate's own code as errors" OFF)

if(PROJECT_IS_TOP_LEVEL AND NOT CMAKE_BUILD_TYPE AND NOT OPGATE_BUILD_TESTS)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "" FORCE)
endif()

# Set only now, since the checks of the compiler above must compile.
if(OPGATE_LINTER)
  set(CMAKE_C_COMPILER_LAUNCHER ${OPGATE_LINTER})
  set(CMAKE_CXX_COMPILER_LAUNCHER ${OPGATE_LINTER})
endif()

# Windows looks for a DLL beside the program.
if(WIN32 AND PROJECT_IS_TOP_LEVEL)
  set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
endif()

include(GNUInstallDirs)
include(cmake/Warnings.cmake)
include(cmake/Components.cmake)

if(TARGET opgate_frontend)
  add_subdirectory(src)
endif()

if(OPGATE_BUILD_TESTS)
  enable_testing()
  add_subdirectory(tests)
  # The sanitizers would find nothing in the examples that the tests miss.
  if(OPGATE_LINTER OR NOT OPGATE_FUZZ)
    add_subdirectory(examples)
  endif()
endif()

if(OPGATE_BUILD_BENCHMARKS)
  add_subdirectory(benchmarks)
endif()

if(OPGATE_INSTALL)
  include(cmake/Install.cmake)
endif()
