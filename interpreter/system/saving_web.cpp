#include "system/page_web.hpp"
#include "system/saving.hpp"

namespace glibview::system {

Status save_edited_file(const Path& path, std::string_view bytes) {
    page_files().write(path, std::string(bytes));
    page_output().take_edited_file(path, bytes);
    return {};
}

Status save_output_file(const Path& path, std::string_view bytes) {
    page_output().take_download(path, bytes);
    return {};
}

Status save_state_text(const Path& file, std::string_view text) {
    page_output().state_texts[file] = text;
    page_output().take_state_text(file, text);
    return {};
}

Result<std::string> load_state_text(const Path& file) {
    return page_output().state_texts[file];
}

} // namespace glibview::system
