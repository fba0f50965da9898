# The programs that train.sh runs.
find_package(hwy CONFIG REQUIRED)
foreach(name gather train)
  add_executable(denoiser_${name} EXCLUDE_FROM_ALL ${name}.cpp)
  raydial_warnings(denoiser_${name})
  target_link_libraries(denoiser_${name} PRIVATE raydial_internals hwy::hwy)
endforeach()
target_compile_options(denoiser_train PRIVATE -O2 -march=native -fno-math-errno -Wno-psabi)
# Highway 1.0 stops with an error if this is the best that the compiler's flags allow.
target_compile_definitions(denoiser_train PRIVATE HWY_DISABLED_TARGETS=HWY_AVX3_DL)
