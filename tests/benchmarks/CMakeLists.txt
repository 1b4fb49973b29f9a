add_executable(bare_render bare_render.cpp)
target_link_libraries(bare_render PRIVATE glad glm::glm tinyobjloader::tinyobjloader third_party::stb)
glibview_warnings(bare_render)

# whole_process.cpp runs first, while this process is small: a child's peak memory counts from the fork.
add_executable(bench whole_process.cpp in_process.cpp language_server.cpp measure.cpp process_family.cpp window_load.cpp workload.cpp
    ../support/scratch_folder.cpp)
target_include_directories(bench PRIVATE ..)
target_link_libraries(bench PRIVATE glibview_language glibview_render glibview_system glad benchmark::benchmark X11::X11
    nlohmann_json::nlohmann_json)
# Xlib's macros, such as Status, would spoil the other files.
set_source_files_properties(window_load.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
target_compile_definitions(bench PRIVATE GLIBVIEW_SOURCE_DIR="${PROJECT_SOURCE_DIR}"
    GLIBVIEW_PROGRAM="$<TARGET_FILE:glibview>" GLIBVIEW_BASELINE="$<TARGET_FILE:bare_render>")
glibview_warnings(bench)
add_dependencies(bench glibview bare_render)
