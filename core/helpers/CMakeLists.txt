# raydial_helper(NAME LIBRARY...) makes the program raydial-NAME of the folder NAME. The core spawns it, and so need not
# link those libraries. platform/helper_process.cpp says where it looks.
function(raydial_helper name)
  file(GLOB sources CONFIGURE_DEPENDS ${name}/*.cpp)
  set(target raydial_${name})
  add_executable(${target} ${sources})
  raydial_warnings(${target})
  raydial_unity(${target})
  set_target_properties(${target} PROPERTIES OUTPUT_NAME raydial-${name} RUNTIME_OUTPUT_DIRECTORY $<1:${folder}>)
  target_include_directories(${target} PRIVATE ../src)
  target_link_libraries(${target} PRIVATE raydial_core fmt::fmt ${ARGN})
  add_dependencies(raydial_with_helpers ${target})
  set(RAYDIAL_HELPERS ${RAYDIAL_HELPERS} ${target} CACHE INTERNAL "")
endfunction()

# Whatever links the core has the helpers built too.
add_library(raydial_with_helpers INTERFACE)
target_link_libraries(raydial_with_helpers INTERFACE raydial_core)
add_library(raydial::core ALIAS raydial_with_helpers)
set(RAYDIAL_HELPERS "" CACHE INTERNAL "")
set(folder ${PROJECT_BINARY_DIR}/libexec)

find_package(assimp CONFIG REQUIRED)
raydial_helper(assimp assimp::assimp PkgConfig::raydial_formats)

if(NOT PROJECT_IS_TOP_LEVEL)
  # The programs of a project that has fetched Raydial find the helpers where they were built, and near them once installed.
  include(../../cmake/raydial-helpers.cmake)
  raydial_record_helper_folder(raydial_with_helpers ${folder})
  install(TARGETS ${RAYDIAL_HELPERS} DESTINATION libexec)
endif()
