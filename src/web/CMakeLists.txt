# Other builds have this target too, so that it is linted.
opgate_objects(opgate_web_objects questions.cpp)
if(NOT EMSCRIPTEN)
  return()
endif()

set(site ${PROJECT_BINARY_DIR}/site)
target_sources(opgate PRIVATE $<TARGET_OBJECTS:opgate_web_objects>)
set_target_properties(opgate PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${site})
target_link_options(
  opgate
  PRIVATE
  # The objects are optimised already. This leaves out Binaryen, which conda-forge has only in a release that is too
  # old, and puts the stack first in memory, where an overflow traps.
  -O0
  -sASSERTIONS=0
  -sSTACK_SIZE=8MB
  -sALLOW_MEMORY_GROWTH
  # Up to here, every difference of pointers fits ptrdiff_t.
  -sMAXIMUM_MEMORY=2GB
  -sENVIRONMENT=worker
  -sDYNAMIC_EXECUTION=0
  -sMODULARIZE
  -sEXPORT_NAME=instantiateOpgate
  -sINVOKE_RUN=0
  -sEXPORTED_FUNCTIONS=_main,_opgate_web_choices,_opgate_web_is_compiled
  -sEXPORTED_RUNTIME_METHODS=callMain,ccall,FS)

file(GLOB files CONFIGURE_DEPENDS site/*)
foreach(file IN LISTS files ITEMS ../render/page/report.css ../render/page/report.js
                                  ${PROJECT_SOURCE_DIR}/examples/models/segmenter.tflite)
  cmake_path(GET file FILENAME name)
  configure_file(${file} ${site}/${name} COPYONLY)
endforeach()
