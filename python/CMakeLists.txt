# The package lands in this folder's build folder, ready for PYTHONPATH. pyproject.toml makes a wheel of it.
find_package(Python 3.10 REQUIRED COMPONENTS Interpreter Development.Module)
find_package(pybind11 2.10 CONFIG REQUIRED)
find_package(nlohmann_json CONFIG REQUIRED)

file(GLOB sources CONFIGURE_DEPENDS src/*.cpp)
pybind11_add_module(raydial_python NO_EXTRAS ${sources})
raydial_warnings(raydial_python)
raydial_unity(raydial_python)
set(package ${CMAKE_CURRENT_BINARY_DIR}/raydial)
set_target_properties(raydial_python PROPERTIES OUTPUT_NAME _core LIBRARY_OUTPUT_DIRECTORY ${package}
                                                INSTALL_RPATH_USE_LINK_PATH ON)
target_link_libraries(raydial_python PRIVATE raydial_internals nlohmann_json::nlohmann_json)
target_compile_definitions(raydial_python PRIVATE RAYDIAL_VERSION="${PROJECT_VERSION}")
# Other modules in the process may bring their own copies of the static libraries.
target_link_options(raydial_python PRIVATE LINKER:--exclude-libs,ALL)

file(GLOB scripts CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} raydial/*.py raydial/*.pyi raydial/py.typed)
foreach(script IN LISTS scripts)
  configure_file(${script} ${script} COPYONLY)
endforeach()

# The module looks for the helpers beside itself.
foreach(helper IN LISTS RAYDIAL_HELPERS)
  add_custom_command(TARGET raydial_python POST_BUILD VERBATIM
    COMMAND ${CMAKE_COMMAND} -E create_symlink $<TARGET_FILE:${helper}> ${package}/$<TARGET_FILE_NAME:${helper}>)
endforeach()

if(SKBUILD)
  set_target_properties(${RAYDIAL_HELPERS} PROPERTIES INSTALL_RPATH_USE_LINK_PATH ON)
  install(TARGETS raydial_python ${RAYDIAL_HELPERS} DESTINATION raydial COMPONENT python)
endif()

if(RAYDIAL_TESTS AND RAYDIAL_APP)
  file(GLOB tests CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/tests/python/test_*.py
                                    ${PROJECT_SOURCE_DIR}/tests/releases/*/test_*.py)
  foreach(test IN LISTS tests)
    cmake_path(GET test STEM name)
    add_test(NAME Python.${name} COMMAND Python::Interpreter -B -W error ${test})
    set_tests_properties(Python.${name} PROPERTIES TIMEOUT 900
      ENVIRONMENT "PYTHONPATH=${CMAKE_CURRENT_BINARY_DIR};RAYDIAL_PROGRAM=$<TARGET_FILE:raydial>")
  endforeach()
endif()
