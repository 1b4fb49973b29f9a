foreach(name googletest rapidcheck benchmark)
    include(${PROJECT_SOURCE_DIR}/third_party/${name}.cmake)
endforeach()
include(GoogleTest)

file(GLOB support_files CONFIGURE_DEPENDS support/*.cpp)
add_library(test_support STATIC ${support_files})
target_include_directories(test_support PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
target_compile_definitions(test_support PUBLIC
    GLIBVIEW_SOURCE_DIR="${PROJECT_SOURCE_DIR}" GLIBVIEW_PROGRAM="$<TARGET_FILE:glibview>")
target_link_libraries(test_support PUBLIC glibview_system GTest::gmock GTest::gtest rapidcheck PRIVATE third_party::stb glad)
target_precompile_headers(test_support PRIVATE
    <filesystem> <fmt/format.h> <glm/glm.hpp> <glm/gtc/quaternion.hpp> <gmock/gmock.h> <gtest/gtest.h>)
glibview_warnings(test_support)

add_library(sanitizer_settings OBJECT sanitizer/settings.cpp)
glibview_warnings(sanitizer_settings)
if(CMAKE_CXX_FLAGS_DEBUG MATCHES "-fsanitize=address")
    target_sources(glibview PRIVATE $<TARGET_OBJECTS:sanitizer_settings>)
    target_sources(test_support INTERFACE $<TARGET_OBJECTS:sanitizer_settings>)
endif()

# Optimising test code takes far longer than running it.
set(test_options $<$<NOT:$<BOOL:${MSVC}>>:-O0>)
target_compile_options(test_support PRIVATE ${test_options})

# glibview_tests(FOLDER libraries...) makes the program FOLDER_tests from the files in FOLDER.
function(glibview_tests folder)
    file(GLOB files CONFIGURE_DEPENDS ${folder}/*.cpp)
    if(NOT files)
        message(FATAL_ERROR "tests/${folder} has no tests")
    endif()
    add_executable(${folder}_tests ${files})
    target_link_libraries(${folder}_tests PRIVATE test_support GTest::gtest_main ${ARGN})
    target_precompile_headers(${folder}_tests REUSE_FROM test_support)
    glibview_warnings(${folder}_tests)
    target_compile_options(${folder}_tests PRIVATE ${test_options})
    gtest_discover_tests(${folder}_tests DISCOVERY_MODE PRE_TEST DISCOVERY_TIMEOUT 60
        PROPERTIES LABELS ${folder} TIMEOUT 600 ENVIRONMENT RC_PARAMS=seed=1)
endfunction()

glibview_tests(base)
glibview_tests(archive glibview_archive)
glibview_tests(glib glibview_glib)
glibview_tests(scene glibview_scene)
glibview_tests(geometry glibview_geometry)
glibview_tests(image glibview_image third_party::stb)
glibview_tests(glsl glibview_glsl)
glibview_tests(cpp glibview_cpp)
glibview_tests(load glibview_load)
glibview_tests(language glibview_language nlohmann_json::nlohmann_json)
glibview_tests(pack glibview_pack)
glibview_tests(render glibview_debug glad)
glibview_tests(debug glibview_debug glad)
glibview_tests(system)
glibview_tests(output glibview_output)
glibview_tests(engine glibview_engine glad)
glibview_tests(dap glibview_dap glibview_engine glad nlohmann_json::nlohmann_json)
glibview_tests(rubric glibview_rubric)
glibview_tests(tuning glibview_tuning)
glibview_tests(app glibview_app nlohmann_json::nlohmann_json)
glibview_tests(protocol glibview_protocol)
glibview_tests(ui glibview_ui)
glibview_tests(grade glibview_grade)

# These run the real program.
glibview_tests(cli glibview_archive nlohmann_json::nlohmann_json)
glibview_tests(pictures nlohmann_json::nlohmann_json)
glibview_tests(advice glibview_render nlohmann_json::nlohmann_json)
foreach(folder engine app cli pictures advice)
    add_dependencies(${folder}_tests glibview)
endforeach()

if(CMAKE_SYSTEM_NAME STREQUAL Linux)
    # The picture and inspector tests again, as a browser draws; but for two that need what it lacks.
    function(glibview_es_tests folder filter)
        gtest_discover_tests(${folder}_tests TEST_PREFIX ES. TEST_FILTER ${filter} DISCOVERY_MODE PRE_TEST DISCOVERY_TIMEOUT 60
            PROPERTIES LABELS es TIMEOUT 600 ENVIRONMENT GLIBVIEW_TEST_ES=1)
    endfunction()
    glibview_es_tests(pictures *-WebGl.*:LegalGlsl.ASamplerOfAnyTypeHasATexture)
    glibview_es_tests(cli Probe*:Show.*:Explain*-ProbedValues.EveryTypeIsExact)
    glibview_es_tests(render Density.*)
    glibview_es_tests(debug Inspecting.*:HazardChecks.*)

    # These drive the real program on an X server of their own.
    find_package(X11 REQUIRED)
    glibview_tests(window X11::X11)
    # Xlib's macros, such as Status, would spoil the other files.
    set_source_files_properties(window/drop.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
    add_dependencies(window_tests glibview)

    add_subdirectory(benchmarks)
endif()
