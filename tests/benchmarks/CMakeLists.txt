add_executable(bare_render bare_render.cpp)
target_link_libraries(bare_render PRIVATE glad glm::glm tinyobjloader::tinyobjloader third_party::stb)
glibview_warnings(bare_render)

# whole_process.cpp runs first, while this process is small: a child's peak memory counts from the fork.
add_executable(bench whole_process.cpp in_process.cpp measure.cpp workload.cpp ../support/scratch_folder.cpp)
target_include_directories(bench PRIVATE ..)
target_link_libraries(bench PRIVATE glibview_render glibview_system glad benchmark::benchmark)
target_compile_definitions(bench PRIVATE GLIBVIEW_SOURCE_DIR="${PROJECT_SOURCE_DIR}"
    GLIBVIEW_PROGRAM="$<TARGET_FILE:glibview>" GLIBVIEW_BASELINE="$<TARGET_FILE:bare_render>")
glibview_warnings(bench)
add_dependencies(bench glibview bare_render)
