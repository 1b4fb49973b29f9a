#include "engine/requests.hpp"

#include <algorithm>

namespace glibview::engine {

glm::ivec2 CompileResult::surface_size(const render::FrameParams& frame,
                                       const debug::Surface& surface) const {
    if (!surface)
        return frame.size;
    const auto entry = std::ranges::find(textures, *surface, &debug::TextureEntry::texture);
    if (entry != textures.end() && entry->fits_picture)
        return frame.size;
    return entry == textures.end() ? glm::ivec2(1) : glm::max(glm::ivec2(entry->size), 1);
}

} // namespace glibview::engine
