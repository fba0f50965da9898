# Tells the programs that link `target` which folder has Raydial's helpers. A static library cannot know that when it is
# compiled, since it may be installed or moved anywhere. It is an object, because nothing would pull it from an archive.
function(raydial_record_helper_folder target folder)
  if(NOT TARGET raydial_helper_folder)
    set(source ${CMAKE_CURRENT_BINARY_DIR}/raydial_helper_folder.cpp)
    file(CONFIGURE OUTPUT ${source} @ONLY
         CONTENT "extern \"C\" const char raydial_helper_folder[] = R\"path(@folder@)path\";\n")
    add_library(raydial_helper_folder OBJECT ${source})
    set_target_properties(raydial_helper_folder PROPERTIES POSITION_INDEPENDENT_CODE ON)
  endif()
  set_property(TARGET ${target} APPEND PROPERTY INTERFACE_LINK_LIBRARIES raydial_helper_folder
                                                $<TARGET_OBJECTS:raydial_helper_folder>)
endfunction()
