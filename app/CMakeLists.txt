find_package(CLI11 CONFIG REQUIRED)
find_package(nlohmann_json CONFIG REQUIRED)
find_package(X11 REQUIRED)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
add_executable(raydial ${sources})
raydial_warnings(raydial)
raydial_unity(raydial)
raydial_precompile(raydial)
target_compile_options(raydial PRIVATE ${RAYDIAL_LIGHT_OPTIMIZATION})
# Xlib's macros would reach the files that follow it.
set_source_files_properties(window/xft_dpi.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
set_target_properties(raydial PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
target_include_directories(raydial PRIVATE .)
target_link_libraries(raydial PRIVATE raydial_ui raydial_imgui_sdl CLI11::CLI11 nlohmann_json::nlohmann_json X11::X11)

file(RELATIVE_PATH data_from_program ${CMAKE_INSTALL_FULL_BINDIR} ${CMAKE_INSTALL_FULL_DATADIR}/raydial)
target_compile_definitions(raydial PRIVATE RAYDIAL_VERSION="${PROJECT_VERSION}" RAYDIAL_DATA_FROM_PROGRAM="${data_from_program}")

# The built program finds its examples and fonts as the installed one does, through links.
find_path(RAYDIAL_FONT_FOLDER Inter-Regular.otf PATHS /usr/share/fonts PATH_SUFFIXES fonts opentype/inter inter rsms-inter-fonts
          NO_CMAKE_FIND_ROOT_PATH DOC "The folder with Inter-Regular.otf and Inter-SemiBold.otf")
set(data ${PROJECT_BINARY_DIR}/share/raydial)
file(MAKE_DIRECTORY ${data})
foreach(name welcome.toml raydial.png examples exercises books textures)
  file(CREATE_LINK ${PROJECT_SOURCE_DIR}/assets/${name} ${data}/${name} SYMBOLIC)
endforeach()
if(RAYDIAL_FONT_FOLDER)
  file(CREATE_LINK ${RAYDIAL_FONT_FOLDER} ${data}/fonts SYMBOLIC)
else()
  message(WARNING "The Inter font was not found, so the window will use a plain one")
endif()
