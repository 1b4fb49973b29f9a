#include "system/saving.hpp"

#include "base/limits.hpp"
#include "system/disk.hpp"
#include "system/pending_file.hpp"

namespace glibview::system {

Status save_edited_file(const Path& path, std::string_view bytes) {
    return rewrite_file(path, bytes);
}

Status save_output_file(const Path& path, std::string_view bytes) {
    return write_file_atomically(path, bytes);
}

Status save_state_text(const Path& file, std::string_view text) {
    std::error_code reported_by_writing;
    if (text.empty()) {
        std::filesystem::remove(file, reported_by_writing);
        return {};
    }
    std::filesystem::create_directories(file.parent_path(), reported_by_writing);
    return write_file_atomically(file, text);
}

Result<std::string> load_state_text(const Path& file) {
    return disk().stamp(file).exists ? read_file(disk(), file, limits::text_file_bytes) : std::string();
}

} // namespace glibview::system
