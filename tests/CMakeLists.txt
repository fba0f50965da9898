find_package(GTest CONFIG REQUIRED)
find_package(hwy CONFIG REQUIRED)
include(GoogleTest)

add_library(raydial_test_support STATIC support/scenes.cpp support/reference.cpp support/weekend.cpp
            support/weekend_textures.cpp)
set_source_files_properties(support/weekend.cpp support/weekend_textures.cpp PROPERTIES COMPILE_OPTIONS -O2)
raydial_warnings(raydial_test_support)
target_include_directories(raydial_test_support PUBLIC .)
target_link_libraries(raydial_test_support PUBLIC raydial_internals GTest::gmock)
target_compile_definitions(raydial_test_support PUBLIC RAYDIAL_ASSETS="${PROJECT_SOURCE_DIR}/assets")

function(raydial_tests name)
  file(GLOB sources CONFIGURE_DEPENDS ${ARGN})
  add_executable(${name} ${sources})
  raydial_warnings(${name})
  raydial_unity(${name})
  # They compile three times as fast, and do little work themselves.
  target_compile_options(${name} PRIVATE -O0 ${RAYDIAL_FEWER_CHECKS})
  target_link_libraries(${name} PRIVATE raydial_test_support GTest::gtest_main)
  gtest_discover_tests(${name} DISCOVERY_MODE PRE_TEST DISCOVERY_TIMEOUT 60 NO_PRETTY_VALUES PROPERTIES TIMEOUT 900)
endfunction()

raydial_tests(raydial_kernel_tests kernels/*_test.cpp)
target_link_libraries(raydial_kernel_tests PRIVATE hwy::hwy)
set_source_files_properties(kernels/bsdf_test.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
raydial_tests(raydial_core_tests scene/*_test.cpp io/*_test.cpp render/*_test.cpp indirect/*_test.cpp analysis/*_test.cpp)

# What each release promised: its files open, and programs that were written against it run.
raydial_tests(raydial_release_tests releases/*_test.cpp)
target_compile_definitions(raydial_release_tests PRIVATE RAYDIAL_RELEASES="${CMAKE_CURRENT_SOURCE_DIR}/releases")
file(GLOB programs RELATIVE ${CMAKE_CURRENT_SOURCE_DIR}/releases CONFIGURE_DEPENDS releases/*/program.cpp)
foreach(program IN LISTS programs)
  cmake_path(GET program PARENT_PATH version)
  add_executable(program_${version} releases/${program})
  target_compile_options(program_${version} PRIVATE -O0)
  target_link_libraries(program_${version} PRIVATE raydial::core)
  add_test(NAME Release.ProgramOf${version} COMMAND program_${version})
endforeach()

if(RAYDIAL_APP)
  find_package(nlohmann_json CONFIG REQUIRED)
  find_package(X11 REQUIRED)
  raydial_tests(raydial_app_tests ui/*_test.cpp app/*.cpp)
  target_link_libraries(raydial_app_tests PRIVATE raydial_ui nlohmann_json::nlohmann_json X11::X11)
  target_compile_definitions(raydial_app_tests PRIVATE RAYDIAL_PROGRAM="$<TARGET_FILE:raydial>")
  set_source_files_properties(app/desktop.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON) # For Xlib's macros.
  add_dependencies(raydial_app_tests raydial)
endif()

# These build the manual's programs and the fuzzer here too, so that warnings and clang-tidy cover them.
add_library(raydial_other_programs OBJECT ../docs/examples/relight.cpp ../docs/examples/live.cpp
            ../docs/examples/pick.cpp fuzz/readers.cpp)
raydial_warnings(raydial_other_programs)
target_compile_options(raydial_other_programs PRIVATE -O0)
target_link_libraries(raydial_other_programs PRIVATE raydial_internals)

if(RAYDIAL_APP)
  set(scripts ${CMAKE_CURRENT_SOURCE_DIR}/packaging)
  add_test(NAME Manual.ListsEveryKey COMMAND ${PROJECT_SOURCE_DIR}/tools/key_tables.sh $<TARGET_FILE:raydial>)
  add_test(NAME Dev.FindsAWayToItsPackages COMMAND ${scripts}/routes.sh ${PROJECT_SOURCE_DIR})
  add_test(NAME Package.ProgramRunsFromAnywhere COMMAND ${scripts}/program.sh ${PROJECT_BINARY_DIR})
  add_test(NAME Package.TarballBringsItsLibraries COMMAND ${scripts}/tarball.sh ${PROJECT_SOURCE_DIR} ${PROJECT_BINARY_DIR})
  add_test(NAME Package.LibraryIsFound COMMAND ${scripts}/library.sh ${PROJECT_SOURCE_DIR} ${PROJECT_BINARY_DIR} installed)
  add_test(NAME Package.LibraryIsFetched COMMAND ${scripts}/library.sh ${PROJECT_SOURCE_DIR} ${PROJECT_BINARY_DIR} fetched)
  add_test(NAME Package.DebAsksForItsLibraries COMMAND ${scripts}/deb.sh ${PROJECT_BINARY_DIR})
  # They are long, and their cost starts them first, so that none is left to run alone at the end.
  set_tests_properties(Package.ProgramRunsFromAnywhere Package.TarballBringsItsLibraries Package.LibraryIsFound
                       Package.LibraryIsFetched Package.DebAsksForItsLibraries
                       PROPERTIES LABELS packaging COST 1000 SKIP_RETURN_CODE 77)
endif()
