# Installs the manual, and what is made from the program itself: its manual page, shell completion and Blender add-on.
install(FILES "${PROJECT_SOURCE_DIR}/README.md" DESTINATION share/doc/redgem)
install(DIRECTORY "${PROJECT_SOURCE_DIR}/docs" DESTINATION share/doc/redgem)

function(rg_install_printed path arguments)
    install(CODE "
        set(file \"\$ENV{DESTDIR}\${CMAKE_INSTALL_PREFIX}/${path}\")
        get_filename_component(folder \"\${file}\" DIRECTORY)
        file(MAKE_DIRECTORY \"\${folder}\")
        execute_process(COMMAND \"$<TARGET_FILE:redgem>\" ${arguments} OUTPUT_FILE \"\${file}\" COMMAND_ERROR_IS_FATAL ANY)
        list(APPEND CMAKE_INSTALL_MANIFEST_FILES \"\${CMAKE_INSTALL_PREFIX}/${path}\")")
endfunction()

rg_install_printed(share/man/man1/redgem.1 manual)
rg_install_printed(share/bash-completion/completions/redgem "completion bash")
rg_install_printed(share/zsh/site-functions/_redgem "completion zsh")
rg_install_printed(share/fish/vendor_completions.d/redgem.fish "completion fish")

find_program(RG_PYTHON python3)
if(RG_PYTHON)
    install(CODE "
        set(file \"\${CMAKE_INSTALL_PREFIX}/share/redgem/redgem_blender.zip\")
        execute_process(COMMAND \"${RG_PYTHON}\" \"${PROJECT_SOURCE_DIR}/tools/blender/build_addon.py\" --portable
            --redgem \"$<TARGET_FILE:redgem>\" \"\$ENV{DESTDIR}\${file}\" OUTPUT_QUIET COMMAND_ERROR_IS_FATAL ANY)
        list(APPEND CMAKE_INSTALL_MANIFEST_FILES \"\${file}\")")
else()
    message(STATUS "python3 is missing, so the Blender add-on is left out of an install")
endif()
