# Defines raydial_imgui (Dear ImGui) and raydial_imgui_sdl (its SDL back end).
#
# Debian's package leaves the back ends as source in its doc folder. Slim systems drop that folder, and ./dev then
# unpacks the package under build/. conda-forge's has the back end built in. With no package at all, a pinned release is
# fetched.
find_package(PkgConfig REQUIRED)
find_package(SDL2 CONFIG REQUIRED)
set(RAYDIAL_IMGUI_SOURCE "" CACHE PATH "A Dear ImGui source tree to build, in place of the system's package")
pkg_check_modules(system_imgui QUIET IMPORTED_TARGET GLOBAL imgui)

if(NOT system_imgui_FOUND AND NOT RAYDIAL_IMGUI_SOURCE)
  find_package(imgui CONFIG QUIET GLOBAL)
endif()

if(imgui_FOUND)
  add_library(raydial_imgui INTERFACE)
  target_link_libraries(raydial_imgui INTERFACE imgui::imgui)
  add_library(raydial_imgui_sdl INTERFACE)
  target_link_libraries(raydial_imgui_sdl INTERFACE raydial_imgui SDL2::SDL2)
  return()
elseif(system_imgui_FOUND AND NOT RAYDIAL_IMGUI_SOURCE)
  add_library(raydial_imgui INTERFACE)
  target_link_libraries(raydial_imgui INTERFACE PkgConfig::system_imgui)
  set(backend_folders /usr/share/doc/libimgui-dev/examples/backends
                      ${PROJECT_SOURCE_DIR}/build/imgui-package/usr/share/doc/libimgui-dev/examples/backends)
  list(TRANSFORM system_imgui_INCLUDE_DIRS APPEND /backends OUTPUT_VARIABLE backend_headers)
else()
  set(imgui_SOURCE_DIR ${RAYDIAL_IMGUI_SOURCE})
  if(NOT RAYDIAL_IMGUI_SOURCE)
    include(FetchContent)
    FetchContent_Declare(imgui GIT_REPOSITORY https://github.com/ocornut/imgui GIT_TAG v1.86 GIT_SHALLOW ON)
    FetchContent_MakeAvailable(imgui)
  endif()
  file(GLOB imgui_sources ${imgui_SOURCE_DIR}/imgui*.cpp ${imgui_SOURCE_DIR}/misc/cpp/*.cpp)
  add_library(raydial_imgui STATIC ${imgui_sources})
  target_include_directories(raydial_imgui SYSTEM PUBLIC ${imgui_SOURCE_DIR} ${imgui_SOURCE_DIR}/misc/cpp)
  set(backend_folders ${imgui_SOURCE_DIR}/backends)
  set(backend_headers ${backend_folders})
endif()

find_file(RAYDIAL_IMGUI_SDL NAMES imgui_impl_sdl2.cpp imgui_impl_sdl.cpp PATHS ${backend_folders} NO_DEFAULT_PATH NO_CACHE REQUIRED)
add_library(raydial_imgui_sdl STATIC ${RAYDIAL_IMGUI_SDL})
target_include_directories(raydial_imgui_sdl SYSTEM PUBLIC ${backend_headers})
target_link_libraries(raydial_imgui_sdl PUBLIC raydial_imgui SDL2::SDL2)
