cmake_minimum_required(VERSION 3.22)
project(glibview VERSION 0.1.0 LANGUAGES C CXX)

option(GLIBVIEW_TESTS "Build the tests" OFF)
option(GLIBVIEW_FUZZERS "Build the fuzzers, which need clang" OFF)
option(GLIBVIEW_FETCH_ALL "Build every dependency from source, even one that is installed" OFF)
option(GLIBVIEW_MAC_APP "Install and package as glibview.app" OFF)
option(GLIBVIEW_WERROR "Treat compiler warnings as errors" OFF)
set(GLIBVIEW_PAGE ${PROJECT_SOURCE_DIR}/build-web/glibview.html CACHE FILEPATH "The page that `export` starts from")

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
    set(CMAKE_BUILD_TYPE Release CACHE STRING "" FORCE)
endif()
# -O3 takes longer to build, and makes g++ 12 warn about its own std::string.
string(REPLACE -O3 -O2 CMAKE_CXX_FLAGS_RELEASE "${CMAKE_CXX_FLAGS_RELEASE}")

if(EMSCRIPTEN)
    string(APPEND CMAKE_CXX_FLAGS " -fwasm-exceptions")
    # Every exported page carries the whole program, so its size matters more than the last of its speed.
    string(REPLACE -O2 -Oz CMAKE_CXX_FLAGS_RELEASE "${CMAKE_CXX_FLAGS_RELEASE}")
endif()

include(cmake/layers.cmake)
include(cmake/embed.cmake)
include(third_party/dependencies.cmake)

if(WIN32)
    add_compile_definitions(NOMINMAX WIN32_LEAN_AND_MEAN)
endif()
if(MINGW)
    add_compile_options(-Wa,-mbig-obj)
    add_link_options(-static)
endif()
add_subdirectory(interpreter)
if(TARGET glibview)
    include(cmake/install.cmake)
endif()

# So that a program in the build folder finds the examples, and the page once `./dev web` has made it. Windows
# may refuse the links, which is no error.
if(TARGET glibview)
    file(CREATE_LINK ${PROJECT_SOURCE_DIR}/scenes ${PROJECT_BINARY_DIR}/examples RESULT ignored SYMBOLIC)
    if(NOT EXISTS ${PROJECT_BINARY_DIR}/glibview.html)
        file(CREATE_LINK ${GLIBVIEW_PAGE} ${PROJECT_BINARY_DIR}/glibview.html RESULT ignored SYMBOLIC)
    endif()
endif()

if(GLIBVIEW_TESTS)
    enable_testing()
    add_subdirectory(tests)
endif()
if(GLIBVIEW_TESTS OR GLIBVIEW_FUZZERS)
    add_subdirectory(tests/fuzz)
endif()
