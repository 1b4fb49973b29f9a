#include "support/scratch_folder.hpp"

#include "base/limits.hpp"
#include "system/disk.hpp"

#include <fmt/format.h>

#include <fstream>
#include <random>
#include <stdexcept>

namespace glibview::test {

ScratchFolder::ScratchFolder() {
    std::random_device random;
    path_ = std::filesystem::temp_directory_path() / fmt::format("glibview-{:x}{:x}", random(), random());
    std::filesystem::create_directories(path_);
}

ScratchFolder::~ScratchFolder() {
    std::error_code ignored;
    std::filesystem::remove_all(path_, ignored);
}

Path ScratchFolder::write(std::string_view name, std::string_view bytes) const {
    Path file = *this / name;
    std::filesystem::create_directories(file.parent_path());
    if (!(std::ofstream(file, std::ios::binary) << bytes << std::flush))
        throw std::runtime_error("cannot write " + to_utf8(file));
    return file;
}

std::string ScratchFolder::read(std::string_view name) const {
    return contents_of(*this / name);
}

std::string contents_of(const Path& file) {
    auto bytes = read_file(system::disk(), file, limits::image_file_bytes);
    if (!bytes)
        throw std::runtime_error(bytes.error());
    return std::move(*bytes);
}

Path project_file(std::string_view name) {
    return to_path(GLIBVIEW_SOURCE_DIR) / to_path(name);
}

} // namespace glibview::test
