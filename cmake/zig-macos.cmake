# Compiling for a Mac with zig, which brings Apple's C headers. It has no Cocoa, so no program can be linked.
set(CMAKE_SYSTEM_NAME Darwin)
set(CMAKE_SYSTEM_PROCESSOR arm64)
set(CMAKE_C_COMPILER ${CMAKE_CURRENT_LIST_DIR}/../build-mac/env/bin/zig cc -target aarch64-macos)
set(CMAKE_CXX_COMPILER ${CMAKE_CURRENT_LIST_DIR}/../build-mac/env/bin/zig c++ -target aarch64-macos)
set(CMAKE_INSTALL_NAME_TOOL false CACHE FILEPATH "")
set(CMAKE_TRY_COMPILE_TARGET_TYPE STATIC_LIBRARY)
