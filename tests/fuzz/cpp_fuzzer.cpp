#include "base/memory_files.hpp"
#include "load/loader.hpp"

#include <cstdlib>

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer's name
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    using namespace glibview;
    // One loader serves every input, so that the built-in pictures are made only once.
    static MemoryFiles files;
    static load::Loader loader(files, {});
    files.write("sample.cpp", std::string(data, data + size));
    files.write("a.vert", "uniform mat4 uModel; void main() { gl_Position = uModel * gl_Vertex; }");
    files.write("a.frag", "uniform float uAd, uTol; uniform vec3 uLight[2]; uniform samplerCube uSky;\n"
                          "void main() { gl_FragColor = uAd * uTol * textureCube(uSky, uLight[1]); }");
    // Opening the folder also weighs the program against the shaders.
    const auto loaded = loader.load("/");
    to_string(loaded->diagnostics);
    if (loaded->shaders.size() != loaded->scene.programs.size())
        std::abort();
    return 0;
}
