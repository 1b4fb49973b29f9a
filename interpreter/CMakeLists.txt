add_library(glibview_common INTERFACE)
target_include_directories(glibview_common INTERFACE ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(glibview_common INTERFACE glm::glm fmt::fmt Threads::Threads)

file(CONFIGURE OUTPUT precompiled.cpp CONTENT "")
add_library(glibview_precompiled OBJECT ${CMAKE_CURRENT_BINARY_DIR}/precompiled.cpp)
target_link_libraries(glibview_precompiled PRIVATE glibview_common)
glibview_warnings(glibview_precompiled)
target_precompile_headers(glibview_precompiled PRIVATE
    <algorithm> <filesystem> <functional> <map> <memory> <optional> <set> <span> <string> <variant> <vector>
    <fmt/format.h> <glm/glm.hpp> <glm/gtc/quaternion.hpp>)

glibview_layer(base)
glibview_layer(glib USES base)
glibview_layer(scene USES base glib)
glibview_layer(geometry USES base scene LIBRARIES tinyobjloader::tinyobjloader)
glibview_layer(image USES base LIBRARIES third_party::libdeflate third_party::stb)
glibview_layer(glsl USES base scene
    PARTS syntax semantics:syntax lint:syntax,semantics lower:syntax,semantics inspect:syntax,semantics,lower)
glibview_layer(load USES base scene geometry image glsl)
glibview_layer(render USES base scene geometry image glsl load LIBRARIES glad)
if(NOT CMAKE_SYSTEM_NAME STREQUAL "Linux")
    target_link_libraries(glibview_render PRIVATE glfw) # With no EGL, a hidden window holds the context.
endif()
# Only the layers from here on know that there is an operating system.
glibview_layer(system USES base LIBRARIES third_party::libuv)
glibview_layer(output USES base image system)
glibview_layer(engine USES base scene image glsl load render system)
glibview_layer(tuning USES base scene glsl load system LIBRARIES nlohmann_json::nlohmann_json)
glibview_layer(ui USES base scene image glsl load render system output engine tuning
    LIBRARIES third_party::imgui glfw third_party::stb $<$<PLATFORM_ID:Darwin>:objc>)
glibview_layer(cli USES base scene image glsl load render system output engine ui
    LIBRARIES CLI11::CLI11 nlohmann_json::nlohmann_json)

file(GLOB_RECURSE embedded CONFIGURE_DEPENDS RELATIVE ${PROJECT_SOURCE_DIR} ${PROJECT_SOURCE_DIR}/shaders/*)
list(TRANSFORM embedded REPLACE "^(.+)$" "\\1=${PROJECT_SOURCE_DIR}/\\1")
foreach(file page.html page.css page.js)
    list(APPEND embedded report/${file}=${CMAKE_CURRENT_SOURCE_DIR}/cli/check/${file})
endforeach()
glibview_embed(glibview_base ${embedded} fonts/text.ttf=${GLIBVIEW_TEXT_FONT} fonts/code.ttf=${GLIBVIEW_CODE_FONT})

set_source_files_properties(cli/view_command.cpp PROPERTIES COMPILE_DEFINITIONS GLIBVIEW_VERSION="${PROJECT_VERSION}")
add_executable(glibview cli/main.cpp)
target_link_libraries(glibview PRIVATE glibview_cli)
glibview_warnings(glibview)
