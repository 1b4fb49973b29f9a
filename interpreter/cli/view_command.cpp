#include "cli/view_command.hpp"

#include "base/find_file.hpp"
#include "base/text.hpp"
#include "render/gl/headless_context.hpp"
#include "system/disk.hpp"
#include "system/examples.hpp"
#include "ui/window.hpp"

#include <fmt/format.h>

namespace glibview::cli {
namespace {

/// Finds the bundled example with this name. A path with a folder, such as "work/oval.glib", can mean only
/// the user's own file.
std::optional<Path> bundled_example(const Path& scene) {
    const auto folder = system::examples_folder();
    if (!folder || scene.has_parent_path() || !is_glib_name(scene))
        return std::nullopt;
    const FileSearch search = find_file(system::disk(), to_utf8(scene), *folder);
    return search.found ? std::optional(*search.found) : std::nullopt;
}

} // namespace

ExitCode run_view(const ViewOptions& options) {
    const engine::SceneOptions& common = options.common;
    app::StartOptions window{.load = common.load,
                             .seconds = common.seconds,
                             .size = common.size,
                             .mouse = common.mouse,
                             .samples = common.samples};
    if (!options.scene.empty()) {
        const std::string name = to_utf8(options.scene.filename());
        const FileSearch own = system::disk().list(options.scene)
                                   ? FileSearch{options.scene}
                                   : find_file(system::disk(), name, options.scene.parent_path());
        window.scene = own.found ? *own.found : options.scene;
        window.fallback = own.found ? std::nullopt : bundled_example(options.scene);
        if (window.fallback) {
            write_text(stderr, to_string(Diagnostic{.message = app::fallback_notice(options.scene),
                                                    .severity = Severity::note}));
        } else if (!own.found) {
            const std::vector<std::string> subcommands{"render", "check", "probe",
                                                       "export", "new",   "explain"};
            return fail(ExitCode::errors, own.found.error() + did_you_mean(name, subcommands));
        }
    }
    const Status shown = ui::run_window(window);
    return shown ? ExitCode::success : fail_to_open_window(ExitCode::no_opengl, shown.error());
}

ExitCode run_version() {
    write_text(stdout, "glibview " GLIBVIEW_VERSION "\n");
    const auto context = render::HeadlessContext::create();
    write_text(stdout, fmt::format("Driver: {}\n", context ? (*context)->driver().name : "none found"));
    return ExitCode::success;
}

} // namespace glibview::cli
