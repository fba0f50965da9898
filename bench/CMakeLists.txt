# The benchmarks' own programs. ./dev bench builds each when it is asked for.
foreach(name cornell_raydial embree_rays motion scaling)
  add_executable(${name} EXCLUDE_FROM_ALL ${name}.cpp)
  raydial_warnings(${name})
  target_link_libraries(${name} PRIVATE raydial_internals)
endforeach()
find_package(embree CONFIG REQUIRED)
target_compile_definitions(embree_rays PRIVATE RAYDIAL_EMBREE_MAJOR=${embree_VERSION_MAJOR})
target_link_libraries(embree_rays PRIVATE embree)

# The functions whose calls the linker sends to scaling.cpp.
set(parallel_runs _ZN7raydial13parallel_runsEmRKSt8functionIFvmmEE)
set(on_each_thread _ZN7raydial6Engine14on_each_threadERKSt8functionIFvRNS_11integrators6TracerEEE)
target_compile_definitions(scaling PRIVATE RAYDIAL_PARALLEL_RUNS="${parallel_runs}" RAYDIAL_ON_EACH_THREAD="${on_each_thread}")
target_link_options(scaling PRIVATE LINKER:--wrap=${parallel_runs},--wrap=${on_each_thread},--wrap=rtcBuildBVH)
