# Defines raydial_imgui (Dear ImGui) and raydial_imgui_sdl (its SDL back end).
find_package(PkgConfig REQUIRED)
find_package(SDL2 CONFIG REQUIRED)
pkg_check_modules(debian_imgui QUIET IMPORTED_TARGET GLOBAL imgui)
add_library(raydial_imgui INTERFACE)

if(debian_imgui_FOUND)
  # Debian leaves the back ends as source in the doc folder. Slim systems drop that, and ./dev then unpacks it under build/.
  set(folder usr/share/doc/libimgui-dev/examples/backends)
  find_file(back_end NAMES imgui_impl_sdl2.cpp imgui_impl_sdl.cpp
            PATHS /${folder} ${PROJECT_SOURCE_DIR}/build/imgui-package/${folder} NO_DEFAULT_PATH NO_CACHE REQUIRED)
  list(TRANSFORM debian_imgui_INCLUDE_DIRS APPEND /backends OUTPUT_VARIABLE back_end_headers)
  target_link_libraries(raydial_imgui INTERFACE PkgConfig::debian_imgui)
  add_library(raydial_imgui_sdl STATIC ${back_end})
  target_include_directories(raydial_imgui_sdl SYSTEM PUBLIC ${back_end_headers})
  target_link_libraries(raydial_imgui_sdl PUBLIC raydial_imgui SDL2::SDL2)
else()
  # conda-forge's has the back end built in.
  find_package(imgui CONFIG REQUIRED GLOBAL)
  target_link_libraries(raydial_imgui INTERFACE imgui::imgui)
  add_library(raydial_imgui_sdl INTERFACE)
  target_link_libraries(raydial_imgui_sdl INTERFACE raydial_imgui SDL2::SDL2)
endif()
