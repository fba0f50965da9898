# raydial_helper(NAME LIBRARY...) makes the program raydial-NAME of the folder NAME. The core spawns it, and so need not
# link those libraries. platform/helper_process.cpp says where it looks.
function(raydial_helper name)
  file(GLOB sources CONFIGURE_DEPENDS ${name}/*.cpp)
  set(target raydial_${name})
  add_executable(${target} ${sources})
  raydial_warnings(${target})
  raydial_unity(${target})
  set_target_properties(${target} PROPERTIES OUTPUT_NAME raydial-${name} RUNTIME_OUTPUT_DIRECTORY $<1:${folder}>)
  target_include_directories(${target} PRIVATE ../src)
  target_link_libraries(${target} PRIVATE raydial_core fmt::fmt ${ARGN})
  add_dependencies(raydial_with_helpers ${target})
  set(RAYDIAL_HELPERS ${RAYDIAL_HELPERS} ${target} CACHE INTERNAL "")
endfunction()

# Whatever links the core has the helpers built too.
add_library(raydial_with_helpers INTERFACE)
target_link_libraries(raydial_with_helpers INTERFACE raydial_core)
add_library(raydial::core ALIAS raydial_with_helpers)
set(RAYDIAL_HELPERS "" CACHE INTERNAL "")
set(folder ${PROJECT_BINARY_DIR}/libexec)

find_package(assimp CONFIG REQUIRED)
raydial_helper(assimp assimp::assimp PkgConfig::raydial_formats)

# Open CASCADE's own CMake package would add its flags to ours, and asks for the libraries of modules that are not used.
find_path(RAYDIAL_OCCT_FOLDER STEPCAFControl_Reader.hxx PATH_SUFFIXES opencascade DOC "Open CASCADE's headers")
if(RAYDIAL_OCCT_FOLDER)
  set(toolkits TKernel TKMath TKG3d TKBRep TKTopAlgo TKMesh TKCDF TKLCAF TKXCAF TKXSBase)
  if(EXISTS ${RAYDIAL_OCCT_FOLDER}/DESTEP_Provider.hxx OR EXISTS ${RAYDIAL_OCCT_FOLDER}/StepData_Factors.hxx) # From 7.8.
    list(APPEND toolkits TKDESTEP TKDEIGES)
  else()
    list(APPEND toolkits TKSTEPBase TKSTEP TKXDESTEP TKIGES TKXDEIGES)
  endif()
  foreach(toolkit IN LISTS toolkits)
    find_library(RAYDIAL_OCCT_${toolkit} ${toolkit} REQUIRED)
    list(APPEND occt_libraries ${RAYDIAL_OCCT_${toolkit}})
  endforeach()
  raydial_helper(cad ${occt_libraries})
  target_include_directories(raydial_cad SYSTEM PRIVATE ${RAYDIAL_OCCT_FOLDER})
  target_compile_options(raydial_cad PRIVATE $<$<CONFIG:Release>:-O1>) # Its time goes in the library.
else()
  message(WARNING "Open CASCADE was not found, so STEP and IGES files will not open")
endif()

if(NOT PROJECT_IS_TOP_LEVEL)
  # The programs of a project that has fetched Raydial find the helpers where they were built, and near them once installed.
  include(../../cmake/raydial-helpers.cmake)
  raydial_record_helper_folder(raydial_with_helpers ${folder})
  install(TARGETS ${RAYDIAL_HELPERS} DESTINATION libexec)
endif()
