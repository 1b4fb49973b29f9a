#include "image/decode.hpp"

#include <cstdlib>

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer's name
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    using namespace glibview;
    for (const int dimensions : {1, 2, 3}) {
        const auto image = image::decode_raw_texture({reinterpret_cast<const char*>(data), size}, dimensions);
        if (!image)
            continue;
        // OpenGL will read exactly this much.
        const glm::u64vec3 sides = image->size;
        if (image->data.size() !=
            sides.x * sides.y * sides.z * (image->type == image::TexelType::floats ? 16 : 4))
            std::abort();
    }
    return 0;
}
