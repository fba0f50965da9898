add_executable(raydial_fuzz readers.cpp)
raydial_warnings(raydial_fuzz)
target_link_libraries(raydial_fuzz PRIVATE raydial_internals)
target_link_options(raydial_fuzz PRIVATE -fsanitize=fuzzer)
