#include "output/web_page.hpp"
#include "system/page_web.hpp"

namespace glibview {

Status save_web_page(const Path& path, std::string_view zip) {
    page_host().call<void>("onExport", to_utf8(path.filename()), to_js_bytes(zip));
    return {};
}

} // namespace glibview
