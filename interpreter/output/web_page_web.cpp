#include "output/web_page.hpp"
#include "system/page_web.hpp"

namespace glibview::output {

Status save_web_page(const Path& path, std::string_view zip) {
    system::page_host().call<void>("onExport", to_utf8(path.filename()), system::to_js_bytes(zip));
    return {};
}

} // namespace glibview::output
