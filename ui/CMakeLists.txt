include(../cmake/imgui.cmake)
find_package(Fontconfig REQUIRED)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
add_library(raydial_ui STATIC ${sources})
raydial_warnings(raydial_ui)
raydial_unity(raydial_ui)
target_include_directories(raydial_ui PUBLIC .)
target_link_libraries(raydial_ui PUBLIC raydial_internals raydial_imgui PRIVATE Fontconfig::Fontconfig)
