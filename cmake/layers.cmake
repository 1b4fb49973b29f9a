function(glibview_warnings target)
    if(MSVC)
        target_compile_options(${target} PRIVATE /W4 /utf-8)
    else()
        # Designated initialisers leave fields at their defaults on purpose.
        target_compile_options(${target} PRIVATE -Wall -Wextra -Wpedantic -Wshadow -Wno-missing-field-initializers)
    endif()
    if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU")
        # False alarms: about joining strings, about std::optional, and taking a unity build's sources for headers.
        target_compile_options(${target} PRIVATE -Wno-restrict -Wno-maybe-uninitialized -Wno-subobject-linkage)
    endif()
    if(GLIBVIEW_WERROR)
        target_compile_options(${target} PRIVATE $<IF:$<BOOL:${MSVC}>,/WX,-Werror>)
    endif()
endfunction()

# glibview_layer(NAME USES layers... PARTS rules... LIBRARIES targets... DESKTOP files...) makes the library
# glibview_NAME from the folder NAME. Its build fails if a file there includes from a layer that USES doesn't list. A rule such as
# lint:syntax,semantics likewise limits what one subfolder includes from the others. A file NAME_web.cpp is
# built only for the browser, and those under DESKTOP only for the rest.
function(glibview_layer name)
    cmake_parse_arguments(PARSE_ARGV 1 layer "" "" "USES;PARTS;LIBRARIES;DESKTOP")
    file(GLOB_RECURSE files CONFIGURE_DEPENDS ${name}/*.cpp ${name}/*.hpp)
    list(FILTER files EXCLUDE REGEX "/main\\.cpp$|/node_modules/")
    if(EMSCRIPTEN)
        list(TRANSFORM layer_DESKTOP REPLACE ".+" "${CMAKE_CURRENT_SOURCE_DIR}/${name}/\\0.cpp")
        list(REMOVE_ITEM files ${layer_DESKTOP})
    else()
        list(FILTER files EXCLUDE REGEX "_web\\.[ch]pp$")
    endif()

    set(checker ${PROJECT_SOURCE_DIR}/cmake/check_includes.cmake)
    string(JOIN "|" allowed ${name} ${layer_USES})
    set(part_checks)
    foreach(rule IN LISTS layer_PARTS)
        string(REGEX REPLACE "[:,]" ";" parts ${rule})
        list(GET parts 0 part)
        list(TRANSFORM parts PREPEND ${name}/)
        string(JOIN "|" allowed_in_part ${parts} ${layer_USES})
        list(APPEND part_checks COMMAND ${CMAKE_COMMAND} -DFOLDER=${CMAKE_CURRENT_SOURCE_DIR}/${name}/${part}
            -DALLOWED=${allowed_in_part} -P ${checker})
    endforeach()
    add_custom_command(
        OUTPUT ${name}.includes
        COMMAND ${CMAKE_COMMAND} -DFOLDER=${CMAKE_CURRENT_SOURCE_DIR}/${name} -DALLOWED=${allowed} -P ${checker}
        ${part_checks}
        COMMAND ${CMAKE_COMMAND} -E touch ${name}.includes
        DEPENDS ${files} ${checker}
        COMMENT "Checking what ${name}/ includes"
        VERBATIM)

    # As part of the library, the check would make its sources wait until every layer that it uses was built.
    add_custom_target(glibview_${name}_includes DEPENDS ${name}.includes)

    add_library(glibview_${name} STATIC ${files})
    add_dependencies(glibview_${name} glibview_${name}_includes)
    set_target_properties(glibview_${name} PROPERTIES LINKER_LANGUAGE CXX)
    list(TRANSFORM layer_USES PREPEND glibview_)
    target_link_libraries(glibview_${name} PUBLIC glibview_common ${layer_USES} PRIVATE ${layer_LIBRARIES})
    target_precompile_headers(glibview_${name} REUSE_FROM glibview_precompiled)
    glibview_warnings(glibview_${name})
endfunction()
