include(../cmake/raydial-dependencies.cmake)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS src/*.cpp)
add_library(raydial_core STATIC ${sources})
set_target_properties(raydial_core PROPERTIES EXPORT_NAME core POSITION_INDEPENDENT_CODE ON)
raydial_warnings(raydial_core)
raydial_unity(raydial_core)
raydial_precompile(raydial_core)

target_compile_features(raydial_core PUBLIC cxx_std_20)
target_include_directories(raydial_core PRIVATE src PUBLIC $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>
                                                           $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)
target_link_libraries(raydial_core PUBLIC glm::glm PRIVATE
  Threads::Threads ${CMAKE_DL_LIBS} hwy::hwy TBB::tbb embree fmt::fmt tomlplusplus::tomlplusplus OpenEXR::OpenEXR
  cereal::cereal nlohmann_json::nlohmann_json meshoptimizer::meshoptimizer draco::draco GIF::GIF
  PkgConfig::raydial_formats)

# utfcpp is only headers, and conda-forge's package has no CMake file.
find_path(RAYDIAL_UTF8_FOLDER utf8/checked.h REQUIRED)
target_include_directories(raydial_core SYSTEM PRIVATE ${RAYDIAL_UTF8_FOLDER})

target_compile_definitions(raydial_core PRIVATE RAYDIAL_EMBREE_MAJOR=${embree_VERSION_MAJOR})
set_property(SOURCE src/io/helper/helpers.cpp PROPERTY COMPILE_DEFINITIONS RAYDIAL_VERSION="${PROJECT_VERSION}")
set_property(SOURCE src/io/helper/helpers.cpp PROPERTY SKIP_PRECOMPILE_HEADERS ON)
target_compile_options(raydial_core PRIVATE -fno-math-errno -fopenmp-simd -Werror=switch -fno-semantic-interposition)

# The kernels are one translation unit for each instruction set. They keep vectors in structs, which rules out SVE and
# RVV.
set(RAYDIAL_SIMD "HWY_AVX3|HWY_AVX2|HWY_SSE4|HWY_NEON" CACHE STRING
    "The Highway targets to compile besides scalar, or \"native\" for the best of this CPU and no other")
string(REPLACE "|" ";" targets "${RAYDIAL_SIMD}")
set(has_scalar ON)
if(RAYDIAL_SIMD STREQUAL native)
  try_run(ran built ${CMAKE_CURRENT_BINARY_DIR} ${PROJECT_SOURCE_DIR}/cmake/native_simd.cpp
          LINK_LIBRARIES hwy::hwy RUN_OUTPUT_VARIABLE targets)
  string(COMPARE EQUAL "${targets}" "" has_scalar)
endif()
if(CMAKE_SYSTEM_PROCESSOR MATCHES "aarch64|arm64")
  list(FILTER targets INCLUDE REGEX "NEON")
elseif(CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|AMD64")
  list(FILTER targets EXCLUDE REGEX "NEON")
else()
  set(targets "")
endif()
set(kernel_sources src/render/kernels.cpp)
if(NOT has_scalar)
  set_property(SOURCE src/render/kernels.cpp PROPERTY HEADER_FILE_ONLY ON)
endif()
foreach(target IN LISTS targets)
  set(copy ${CMAKE_CURRENT_BINARY_DIR}/${target}/kernels.cpp)
  file(CONFIGURE OUTPUT ${copy} CONTENT "#include \"render/kernels.cpp\"\n")
  target_sources(raydial_core PRIVATE ${copy})
  set_property(SOURCE ${copy} PROPERTY COMPILE_DEFINITIONS HWY_COMPILE_ONLY_STATIC
                                                           "HWY_BASELINE_TARGETS=(${target}|HWY_SCALAR)")
  list(APPEND kernel_sources ${copy})
endforeach()
set_property(SOURCE src/render/kernels.cpp src/shapes/primitive.cpp src/lights/lights.cpp src/lights/glow.cpp
             PROPERTY COMPILE_DEFINITIONS HWY_COMPILE_ONLY_SCALAR)
if(has_scalar)
  list(APPEND targets HWY_SCALAR)
endif()
list(JOIN targets "|" targets)
set_property(SOURCE src/render/find_kernels.cpp PROPERTY COMPILE_DEFINITIONS "RAYDIAL_TARGETS=(${targets})")

# They are optimised in every build type: an embedding program's debug build would otherwise trace a hundred times
# slower.
set_source_files_properties(${kernel_sources} PROPERTIES SKIP_PRECOMPILE_HEADERS ON COMPILE_OPTIONS
  "-O2;-Wno-psabi;$<$<CXX_COMPILER_ID:GNU>:--param=sra-max-scalarization-size-Ospeed=1024>")

if(CMAKE_SYSTEM_PROCESSOR MATCHES "aarch64|arm64")
  # Highway's NEON target is "+crypto", and GCC does not pass a target on to implicit constructors. No crypto
  # instruction is used.
  set_property(SOURCE ${kernel_sources} APPEND PROPERTY COMPILE_OPTIONS -march=armv8-a+crypto)
  # Its vectors have an empty constructor, before which GCC would drop the zeros that `{}` asks for.
  set_property(SOURCE ${kernel_sources} APPEND PROPERTY COMPILE_OPTIONS $<$<CXX_COMPILER_ID:GNU>:-flifetime-dse=1>)
endif()

if(CMAKE_CXX_COMPILER_ID STREQUAL GNU AND CMAKE_CXX_FLAGS_RELEASE MATCHES "-fsanitize=address,undefined")
  # These checks put every vector in memory, and take GCC ten minutes. ASan still sees any access out of bounds.
  set_property(SOURCE ${kernel_sources} APPEND PROPERTY COMPILE_OPTIONS -fno-sanitize-address-use-after-scope
               ${RAYDIAL_FEWER_CHECKS})
endif()

if(RAYDIAL_FUZZERS)
  # The fuzzer steers by the readers. With these the kernels would take many minutes to compile.
  set_property(SOURCE ${kernel_sources} APPEND PROPERTY COMPILE_OPTIONS -fno-sanitize=fuzzer-no-link,undefined)
endif()

if(CMAKE_CXX_FLAGS_RELEASE MATCHES "-fsanitize=thread")
  # oneTBB is not built for ThreadSanitizer, so the files whose threads it orders are not either.
  set_source_files_properties(src/base/parallel.cpp src/accel/bvh.cpp PROPERTIES
    SKIP_PRECOMPILE_HEADERS ON COMPILE_OPTIONS -fno-sanitize=thread COMPILE_DEFINITIONS RAYDIAL_TSAN)
endif()

add_subdirectory(helpers)

# The headers under src/, for Raydial's own window, commands and tests. They are no promise to anyone else.
add_library(raydial_internals INTERFACE)
target_include_directories(raydial_internals INTERFACE src)
target_link_libraries(raydial_internals INTERFACE raydial::core fmt::fmt)
