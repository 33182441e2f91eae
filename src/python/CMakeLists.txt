find_package(Python 3.10 REQUIRED COMPONENTS Interpreter Development.Module ${SKBUILD_SABI_COMPONENT})
execute_process(COMMAND ${Python_EXECUTABLE} -m nanobind --cmake_dir OUTPUT_VARIABLE nanobind_ROOT
                OUTPUT_STRIP_TRAILING_WHITESPACE COMMAND_ERROR_IS_FATAL ANY)
find_package(nanobind CONFIG REQUIRED)

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
nanobind_add_module(_core STABLE_ABI NB_SUPPRESS_WARNINGS ${sources})
target_link_libraries(_core PRIVATE opgate::prebuilt opgate_internal)
target_compile_definitions(_core PRIVATE OPGATE_VERSION="${PROJECT_VERSION}")
opgate_warnings(_core)

if(SKBUILD)
  install(TARGETS _core DESTINATION opgate)
  install(TARGETS opgate DESTINATION ${SKBUILD_SCRIPTS_DIR})
endif()
