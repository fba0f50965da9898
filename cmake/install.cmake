# Two components: "program" needs only shared libraries, and "library" is for those who build against the core.
include(CMakePackageConfigHelpers)

set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/raydial)
# Each component has helpers of its own, so that either package can be installed alone.
set(library_helpers ${CMAKE_INSTALL_LIBDIR}/raydial)
configure_package_config_file(cmake/raydial-config.cmake.in raydial-config.cmake INSTALL_DESTINATION ${package_folder}
                              PATH_VARS library_helpers)
write_basic_package_version_file(raydial-config-version.cmake COMPATIBILITY AnyNewerVersion)
install(TARGETS raydial_core EXPORT raydial-targets COMPONENT library)
install(TARGETS ${RAYDIAL_HELPERS} DESTINATION ${library_helpers} COMPONENT library)
install(EXPORT raydial-targets NAMESPACE raydial:: DESTINATION ${package_folder} COMPONENT library)
install(DIRECTORY core/include/raydial TYPE INCLUDE COMPONENT library)
install(FILES cmake/raydial-dependencies.cmake cmake/raydial-helpers.cmake ${PROJECT_BINARY_DIR}/raydial-config.cmake
              ${PROJECT_BINARY_DIR}/raydial-config-version.cmake DESTINATION ${package_folder} COMPONENT library)

if(NOT RAYDIAL_APP)
  return()
endif()

function(install_data folder)
  install(FILES ${ARGN} DESTINATION ${CMAKE_INSTALL_DATADIR}/${folder} COMPONENT program)
endfunction()

install(TARGETS raydial COMPONENT program)
install(TARGETS ${RAYDIAL_HELPERS} DESTINATION libexec COMPONENT program)
install(DIRECTORY assets/ DESTINATION ${CMAKE_INSTALL_DATADIR}/raydial COMPONENT program)
install(DIRECTORY docs/ DESTINATION ${CMAKE_INSTALL_DOCDIR}/docs COMPONENT program)
install_data(doc/raydial README.md CHANGELOG.md LICENSE)
install_data(man/man1 packaging/raydial.1)
install_data(applications packaging/raydial.desktop)
install_data(thumbnailers packaging/raydial.thumbnailer)
install_data(mime/packages packaging/raydial.xml)
install_data(icons/hicolor/128x128/apps assets/raydial.png)
install_data(zsh/vendor-completions packaging/_raydial)
install_data(bash-completion/completions packaging/raydial.bash RENAME raydial)
if(RAYDIAL_FONT_FOLDER)
  install_data(raydial/fonts ${RAYDIAL_FONT_FOLDER}/Inter-Regular.otf ${RAYDIAL_FONT_FOLDER}/Inter-SemiBold.otf)
  find_file(RAYDIAL_FONT_LICENSE NAMES copyright LICENSE.txt PATHS /usr/share/doc/fonts-inter ${RAYDIAL_FONT_FOLDER} NO_DEFAULT_PATH)
  if(RAYDIAL_FONT_LICENSE)
    install_data(raydial/fonts ${RAYDIAL_FONT_LICENSE} RENAME LICENSE)
  endif()
endif()

set(CPACK_GENERATOR DEB)
set(CPACK_STRIP_FILES ON)
set(CPACK_PACKAGE_CONTACT "The Raydial authors")
set(CPACK_PACKAGE_DESCRIPTION "It opens miniRT scenes and 3D models, edits their lights and materials live,\nand explains any pixel.")
set(CPACK_DEB_COMPONENT_INSTALL ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PROGRAM_PACKAGE_NAME raydial)
set(CPACK_DEBIAN_PROGRAM_PACKAGE_SECTION graphics)
set(CPACK_DEBIAN_PROGRAM_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PROGRAM_PACKAGE_RECOMMENDS "ffmpeg, libdecor-0-plugin-1-cairo") # Video, and a title bar on Wayland.
set(CPACK_DEBIAN_LIBRARY_PACKAGE_NAME libraydial-dev)
set(CPACK_DEBIAN_LIBRARY_PACKAGE_SECTION libdevel)
execute_process(COMMAND bash -c "source tools/packages.sh && printf '%s, ' \"\${core_libraries[@]}\" && printf pkg-config"
                WORKING_DIRECTORY ${PROJECT_SOURCE_DIR} OUTPUT_VARIABLE CPACK_DEBIAN_LIBRARY_PACKAGE_DEPENDS)
include(CPack)
