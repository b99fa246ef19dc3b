# What `cmake --install` installs, and the Debian package that holds it.
include(CMakePackageConfigHelpers)
include(GNUInstallDirs)

add_dependencies(fluxarium fluxarium_api)  # So that whatever builds the program leaves something to install.
set(cmake_folder ${CMAKE_INSTALL_LIBDIR}/cmake/Fluxarium)
write_basic_package_version_file(FluxariumConfigVersion.cmake COMPATIBILITY AnyNewerVersion)

install(TARGETS fluxarium)
install(TARGETS fluxarium_api EXPORT Fluxarium FILE_SET HEADERS)
install(EXPORT Fluxarium NAMESPACE Fluxarium:: FILE FluxariumConfig.cmake DESTINATION ${cmake_folder})
install(FILES ${CMAKE_CURRENT_BINARY_DIR}/FluxariumConfigVersion.cmake DESTINATION ${cmake_folder})
install(FILES fluxarium.desktop DESTINATION ${CMAKE_INSTALL_DATADIR}/applications)
install(FILES fluxarium.xml DESTINATION ${CMAKE_INSTALL_DATADIR}/mime/packages)
install(FILES ../resources/icons/app.svg RENAME fluxarium.svg
        DESTINATION ${CMAKE_INSTALL_DATADIR}/icons/hicolor/scalable/apps)
install(FILES fluxarium.1 DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
set(doc_folder ${CMAKE_INSTALL_DATADIR}/doc/fluxarium)
install(FILES copyright ../README.md DESTINATION ${doc_folder})
install(DIRECTORY ../docs ../examples ../resources/scenes DESTINATION ${doc_folder})

set(CPACK_GENERATOR DEB)
set(CPACK_SOURCE_GENERATOR "")
set(CPACK_PACKAGE_NAME fluxarium)
set(CPACK_PACKAGE_CONTACT "The Fluxarium developers")
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "desktop workbench for GPU simulation")
set(CPACK_DEBIAN_PACKAGE_DESCRIPTION
  "Simulates electromagnetic waves, water, oil reservoirs and voxel maps, on an\nNVIDIA card or on the CPU, and draws them while they run.")
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION science)
set(CPACK_DEBIAN_COMPRESSION_TYPE zstd)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
# What is loaded or started at run time, which dpkg-shlibdeps cannot see.
set(CPACK_DEBIAN_PACKAGE_DEPENDS "ffmpeg, fonts-dejavu-core, libegl1, libgl1, libgl1-mesa-dri, qt6-qpa-plugins")
set(CPACK_DEBIAN_PACKAGE_SUGGESTS "nvidia-driver, libcuda1, openmpi-bin")
set(CPACK_DEBIAN_PACKAGE_GENERATE_SHLIBS ON)
set(CPACK_DEBIAN_PACKAGE_GENERATE_SHLIBS_POLICY ">=")
set(CPACK_STRIP_FILES ON)
set(CPACK_VERBATIM_VARIABLES ON)
include(CPack)
