# Applies the project's warnings to one of its own targets. Nothing here reaches a host's code.
function(opgate_warnings target)
  set_target_properties(${target} PROPERTIES CXX_EXTENSIONS OFF)
  if(CMAKE_CXX_COMPILER_ID MATCHES "GNU|Clang")
    target_compile_options(${target} PRIVATE -Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wno-sign-conversion
                                             $<$<BOOL:${OPGATE_WERROR}>:-Werror>)
  endif()
  # An object for Windows has too few sections for a whole directory, unless it is in the larger format.
  if(MSVC)
    target_compile_options(${target} PRIVATE /bigobj /utf-8 /permissive-)
  elseif(MINGW)
    target_compile_options(${target} PRIVATE -Wa,-mbig-obj)
  endif()
  # When it optimises, g++ 12 sees an overlap in "literal" + std::string that is not there (its bug 105329).
  if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU" AND CMAKE_CXX_COMPILER_VERSION VERSION_LESS 13)
    target_compile_options(${target} PRIVATE $<$<NOT:$<CONFIG:>>:-Wno-restrict>)
  endif()
  # Sizes are worked out in 64 bits, and are held to a limit before they index or allocate anything.
  if(CMAKE_CXX_COMPILER_ID MATCHES Clang AND CMAKE_SIZEOF_VOID_P EQUAL 4)
    target_compile_options(${target} PRIVATE -Wno-shorten-64-to-32)
  endif()
endfunction()
