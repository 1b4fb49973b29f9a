#include "system/page_web.hpp"
#include "system/saving.hpp"

namespace glibview::system {

Status save_edited_file(const Path& path, std::string_view bytes) {
    page_files().write(path, std::string(bytes));
    page_host().call<void>("onFileWritten", to_utf8(path), to_js_bytes(bytes));
    return {};
}

Status save_output_file(const Path& path, std::string_view bytes) {
    page_host().call<void>("onDownload", to_utf8(path.filename()), to_js_bytes(bytes));
    return {};
}

Status save_state_text(const Path& file, std::string_view text) {
    page_host().call<void>("keepState", to_utf8(file), std::string(text));
    return {};
}

Result<std::string> load_state_text(const Path& file) {
    return page_host().call<std::string>("restoreState", to_utf8(file));
}

} // namespace glibview::system
