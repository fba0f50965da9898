cmake_minimum_required(VERSION 3.24)
project(raydial VERSION 0.2.0 DESCRIPTION "A CPU ray tracer whose picture follows the mouse" LANGUAGES C CXX)

option(RAYDIAL_APP "Build the raydial program, which needs SDL2 and Dear ImGui" ${PROJECT_IS_TOP_LEVEL})
option(RAYDIAL_PYTHON "Build the Python package, which needs pybind11" OFF)
option(RAYDIAL_TESTS "Build the tests" OFF)
option(RAYDIAL_FUZZERS "Build the libFuzzer programs, which needs clang" OFF)
option(RAYDIAL_UNITY "Compile each folder as one unit, which is several times quicker" ON)
option(RAYDIAL_WERROR "Treat warnings as errors" OFF)

if(PROJECT_IS_TOP_LEVEL AND NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release)
endif()
set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_EXTENSIONS OFF)

include(GNUInstallDirs)

function(raydial_warnings target)
  # Designated initialisers leave members to their defaults on purpose.
  target_compile_options(${target} PRIVATE -Wall -Wextra -Wshadow -Wno-missing-field-initializers
                                           $<$<BOOL:${RAYDIAL_WERROR}>:-Werror>)
endfunction()

# Most of a compiler's time goes on the same library headers, so the files of a folder share them.
function(raydial_unity target)
  set_target_properties(${target} PROPERTIES UNITY_BUILD ${RAYDIAL_UNITY} UNITY_BUILD_MODE GROUP)
  get_target_property(sources ${target} SOURCES)
  foreach(source IN LISTS sources)
    cmake_path(GET source PARENT_PATH folder)
    cmake_path(GET folder FILENAME folder)
    set_property(SOURCE ${source} PROPERTY UNITY_GROUP ${target}_${folder})
  endforeach()
endfunction()

# The same goes for the headers that nearly every folder needs. Further arguments name more of them.
function(raydial_precompile target)
  target_precompile_headers(${target} PRIVATE <algorithm> <array> <bit> <chrono> <cmath> <deque> <filesystem> <functional>
    <map> <memory> <mutex> <numeric> <optional> <set> <span> <string> <unordered_map> <variant> <vector> <fmt/format.h>
    <glm/glm.hpp> <glm/gtc/matrix_transform.hpp> ${ARGN})
endfunction()

# UBSan's checks of pointers take a third of the compiler's time, and ASan still sees any access out of bounds. So only
# the core's plain code, which reads people's files, has them.
if(CMAKE_CXX_FLAGS_RELEASE MATCHES "-fsanitize=address,undefined")
  set(RAYDIAL_FEWER_CHECKS -fno-sanitize=null,alignment,pointer-overflow,object-size,vptr)
endif()

# For the window and the commands, which spend their time waiting. They compile a third quicker this way.
set(RAYDIAL_LIGHT_OPTIMIZATION $<$<CONFIG:Release>:-O1> ${RAYDIAL_FEWER_CHECKS})

if(PROJECT_IS_TOP_LEVEL)
  # GCC would spend a twentieth of its time collecting garbage to stay below 128 MB.
  add_compile_options($<$<CXX_COMPILER_ID:GNU>:--param=ggc-min-heapsize=524288>)
endif()

add_subdirectory(core)
if(RAYDIAL_APP)
  add_subdirectory(ui)
  add_subdirectory(app)
endif()
if(RAYDIAL_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
if(RAYDIAL_PYTHON)
  add_subdirectory(python)
endif()
if(RAYDIAL_FUZZERS)
  add_subdirectory(tests/fuzz)
endif()
if(PROJECT_IS_TOP_LEVEL)
  add_subdirectory(bench)
  add_subdirectory(tools/denoiser)
  include(cmake/install.cmake)
endif()
