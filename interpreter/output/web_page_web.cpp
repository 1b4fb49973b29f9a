#include "output/web_page.hpp"
#include "system/page_web.hpp"

namespace glibview::output {

Status save_web_page(const Path& path, std::string_view zip) {
    system::page_output().take_exported_zip(path, zip);
    return {};
}

} // namespace glibview::output
