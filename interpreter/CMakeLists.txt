add_library(glibview_common INTERFACE)
target_include_directories(glibview_common INTERFACE ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(glibview_common INTERFACE glm::glm fmt::fmt $<TARGET_NAME_IF_EXISTS:Threads::Threads>)

file(CONFIGURE OUTPUT precompiled.cpp CONTENT "")
add_library(glibview_precompiled OBJECT ${CMAKE_CURRENT_BINARY_DIR}/precompiled.cpp)
target_link_libraries(glibview_precompiled PRIVATE glibview_common)
glibview_warnings(glibview_precompiled)
target_precompile_headers(glibview_precompiled PRIVATE
    <algorithm> <filesystem> <functional> <map> <memory> <optional> <set> <span> <string> <variant> <vector>
    <fmt/format.h> <glm/glm.hpp> <glm/gtc/quaternion.hpp>)

glibview_layer(base LIBRARIES third_party::utf8proc)
glibview_layer(archive USES base LIBRARIES third_party::minizip)
glibview_layer(glib USES base)
glibview_layer(scene USES base glib)
glibview_layer(geometry USES base scene
    LIBRARIES tinyobjloader::tinyobjloader third_party::earcut third_party::cgltf third_party::rply third_party::shapelib
        nlohmann_json::nlohmann_json)
glibview_layer(image USES base LIBRARIES third_party::libdeflate third_party::stb)
glibview_layer(glsl USES base scene
    PARTS syntax semantics:syntax flow:syntax,semantics lint:syntax,semantics,flow lower:syntax,semantics,flow
        instrument:syntax,semantics,flow,lint,lower trace:syntax,semantics,instrument tools:syntax,semantics
    LIBRARIES nlohmann_json::nlohmann_json)
glibview_layer(dap USES base scene glsl LIBRARIES nlohmann_json::nlohmann_json)
glibview_layer(cpp USES base glib scene glsl)
glibview_layer(load USES base glib scene geometry image glsl cpp)
glibview_layer(language USES base glib scene glsl cpp load LIBRARIES nlohmann_json::nlohmann_json)
glibview_layer(pack USES base archive scene geometry image glsl load LIBRARIES nlohmann_json::nlohmann_json)
glibview_layer(render USES base scene geometry image glsl load LIBRARIES glad
    DESKTOP gl/egl_devices gl/headless_egl gl/headless_glfw)
if(NOT CMAKE_SYSTEM_NAME MATCHES "Linux|Emscripten")
    # With no EGL, a hidden window holds the context.
    target_link_libraries(glibview_render PRIVATE glfw $<$<PLATFORM_ID:Darwin>:objc>)
endif()
glibview_layer(debug USES base glib scene geometry image glsl load render LIBRARIES glad)
# Only the layers from here on know that there is an operating system.
glibview_layer(system USES base LIBRARIES $<TARGET_NAME_IF_EXISTS:third_party::libuv>
    DESKTOP batch_file change_waiter disk environment examples file_watcher interruption memory_watchdog parent_pipe
        pending_file process processors saving)
glibview_layer(output USES base image system
    DESKTOP frame_queue is_written_by playable_prefix recorder video_draft video_writer web_page)
glibview_layer(engine USES base archive scene image glsl load render debug system
    DESKTOP client/background_engine client/blocking_client client/engine_process explain_frame auto_frame_camera
        open_scene client/wire)
glibview_layer(rubric USES base glib scene image glsl load render debug engine LIBRARIES third_party::toml)
glibview_layer(tuning USES base scene glsl load system LIBRARIES nlohmann_json::nlohmann_json)
glibview_layer(app USES base scene image glsl load pack render debug system output engine rubric tuning)
glibview_layer(protocol USES base archive image load language system engine app LIBRARIES nlohmann_json::nlohmann_json)

file(GLOB_RECURSE embedded CONFIGURE_DEPENDS RELATIVE ${PROJECT_SOURCE_DIR}
    ${PROJECT_SOURCE_DIR}/shaders/* ${PROJECT_SOURCE_DIR}/docs/reference/codes/*.md)
list(TRANSFORM embedded REPLACE "^(.+)$" "\\1=${PROJECT_SOURCE_DIR}/\\1")
list(APPEND embedded fonts/text.ttf=${GLIBVIEW_TEXT_FONT}) # A hardcopy's labels need this in a page too.
if(NOT EMSCRIPTEN)
    list(APPEND embedded fonts/code.ttf=${GLIBVIEW_CODE_FONT})
    foreach(file page.html page.css page.js review.js feedback.html)
        list(APPEND embedded report/${file}=${CMAKE_CURRENT_SOURCE_DIR}/grade/report/${file})
    endforeach()
endif()
glibview_embed(glibview_base ${embedded})

if(EMSCRIPTEN)
    include(web/program.cmake)
    return()
endif()

glibview_layer(ui USES base scene image render system engine app
    LIBRARIES third_party::imgui glfw third_party::stb $<$<PLATFORM_ID:Darwin>:objc>)
glibview_layer(grade USES base archive glib scene image glsl cpp load render debug system engine rubric
    LIBRARIES nlohmann_json::nlohmann_json third_party::yaml-cpp)
glibview_layer(cli USES base scene image glsl load language pack render debug system output engine rubric app ui grade
    LIBRARIES CLI11::CLI11 nlohmann_json::nlohmann_json)
set_source_files_properties(cli/view_command.cpp PROPERTIES COMPILE_DEFINITIONS GLIBVIEW_VERSION="${PROJECT_VERSION}")
add_executable(glibview cli/main.cpp)
target_link_libraries(glibview PRIVATE glibview_cli)
glibview_warnings(glibview)
