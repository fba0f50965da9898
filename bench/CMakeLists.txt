# The benchmarks' own programs. ./dev bench builds each when it is asked for.
foreach(name cornell_raydial embree_rays)
  add_executable(${name} EXCLUDE_FROM_ALL ${name}.cpp)
  raydial_warnings(${name})
  target_link_libraries(${name} PRIVATE raydial_internals)
endforeach()
find_package(embree CONFIG REQUIRED)
target_compile_definitions(embree_rays PRIVATE RAYDIAL_EMBREE_MAJOR=${embree_VERSION_MAJOR})
target_link_libraries(embree_rays PRIVATE embree)
