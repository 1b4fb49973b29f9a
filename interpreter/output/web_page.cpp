#include "output/web_page.hpp"

#include "base/bytes.hpp"
#include "base/limits.hpp"
#include "output/numbered_name.hpp"
#include "system/disk.hpp"
#include "system/environment.hpp"
#include "system/process.hpp"
#include "system/saving.hpp"

#include <fmt/format.h>

namespace glibview::output {

Result<Path> find_page_template() {
    if (const std::string chosen = system::environment_variable("GLIBVIEW_TEMPLATE"); !chosen.empty())
        return to_path(chosen);
    // These are the template's folders in the Windows zip or a build folder, in an installed prefix,
    // and in glibview.app.
    for (const char* place : {".", "../share/glibview", "../Resources"}) {
        const Path file = system::executable_path().parent_path() / place / "glibview.html";
        if (system::disk().stamp(file).exists)
            return file.lexically_normal();
    }
    return Failure{"this build lacks glibview.html, the file from which web pages are made; run './dev web' "
                   "in glibview's "
                   "source folder, or put that file from a release beside the program"};
}

Result<std::string> page_with_scene(std::string page_template, std::string_view zip) {
    constexpr std::string_view opening = R"(<script id="scene" type="application/zip">)";
    const std::size_t slot = page_template.find(fmt::format("{}</script>", opening));
    if (slot == std::string::npos)
        return Failure{"it is not the glibview.html that pages are made from"};
    // Base64 can't end the element, so nothing of the scene's is ever read as HTML.
    page_template.insert(slot + opening.size(), to_base64(zip));
    return page_template;
}

Status save_web_page(const Path& path, std::string_view zip) {
    const auto file = find_page_template();
    if (!file)
        return file.failure();
    if (would_overwrite(path, *file))
        return Failure{
            fmt::format("'{}' is the file from which pages are made; give another name", to_utf8(path))};
    auto page_template = read_file(system::disk(), *file, limits::text_file_bytes);
    if (!page_template)
        return page_template.failure();
    const auto page = page_with_scene(std::move(*page_template), zip);
    return page ? system::save_output_file(path, *page) : cannot_read(*file, page.error());
}

} // namespace glibview::output
