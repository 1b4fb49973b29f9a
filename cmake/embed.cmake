# glibview_embed(TARGET name=path...) builds files into TARGET, for embedded_file(name) to return.
function(glibview_embed target)
    set(output ${CMAKE_CURRENT_BINARY_DIR}/embedded_files.cpp)
    set(writer ${PROJECT_SOURCE_DIR}/cmake/write_embedded.cmake)
    list(TRANSFORM ARGN REPLACE "^[^=]*=(.*)$" "\\1" OUTPUT_VARIABLE paths)
    # The list is too long for a command line on Windows.
    set(list ${CMAKE_CURRENT_BINARY_DIR}/embedded_files.txt)
    file(CONFIGURE OUTPUT ${list} CONTENT "${ARGN}" @ONLY)
    add_custom_command(
        OUTPUT ${output}
        COMMAND ${CMAKE_COMMAND} -DOUTPUT=${output} -DLIST=${list} -P ${writer}
        DEPENDS ${paths} ${list} ${writer}
        COMMENT "Embedding shaders, fonts and the index of codes"
        VERBATIM)
    target_sources(${target} PRIVATE ${output})
    set_source_files_properties(${output} PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
endfunction()
