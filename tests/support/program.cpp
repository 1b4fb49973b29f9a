#include "support/program.hpp"

#include <gtest/gtest.h>
#include <stb_image.h>

#include <algorithm>

namespace glibview::test {

bool is_es_run() {
    return std::getenv("GLIBVIEW_TEST_ES") != nullptr;
}

system::ProcessResult run_glibview(std::vector<std::string> arguments, const Path& folder,
                                   std::map<std::string, std::optional<std::string>> environment) {
    if (is_es_run() && !arguments.empty() &&
        (arguments[0] == "render" || arguments[0] == "probe" || arguments[0] == "check"))
        arguments.emplace_back("--webgl");
    arguments.insert(arguments.begin(), GLIBVIEW_PROGRAM);
    environment.try_emplace("DISPLAY");
    environment.try_emplace("WAYLAND_DISPLAY");
    return system::run_process({std::move(arguments), std::move(environment), folder},
                               std::chrono::minutes(5));
}

glm::ivec3 Pixels::at(int x, int y) const {
    const std::size_t first = 3 * (static_cast<std::size_t>(size.y - 1 - y) * size.x + x);
    return {rgb.at(first), rgb.at(first + 1), rgb.at(first + 2)};
}

bool Pixels::is_one_color() const {
    return rgb.empty() || std::equal(rgb.begin() + 3, rgb.end(), rgb.begin());
}

Pixels read_pixels(const Path& file) {
    Pixels pixels;
    int channels = 0;
    const std::unique_ptr<stbi_uc, void (*)(void*)> data(
        stbi_load(to_utf8(file).c_str(), &pixels.size.x, &pixels.size.y, &channels, 3), stbi_image_free);
    if (!data) {
        ADD_FAILURE() << "cannot read the picture " << file;
        return {};
    }
    pixels.rgb.assign(data.get(), data.get() + std::size_t{3} * pixels.size.x * pixels.size.y);
    return pixels;
}

Pixels render(const Path& scene, std::vector<std::string> options) {
    const ScratchFolder folder;
    options.insert(options.begin(), {"render", to_utf8(scene), "-o", to_utf8(folder / "picture.png")});
    const system::ProcessResult result = run_glibview(options);
    EXPECT_EQ(result.exit_code, 0) << result.description << "\n" << result.errors;
    return read_pixels(folder / "picture.png");
}

int color_distance(glm::ivec3 a, glm::ivec3 b) {
    const glm::ivec3 difference = glm::abs(a - b);
    return std::max({difference.r, difference.g, difference.b});
}

glm::ivec3 as_bytes(glm::vec3 color) {
    return glm::round(255.F * glm::clamp(color, 0.F, 1.F));
}

} // namespace glibview::test
