#include "cli/command_line.hpp"

#include "base/limits.hpp"
#include "base/text.hpp"
#include "cli/check_command.hpp"
#include "cli/explain_command.hpp"
#include "cli/export_command.hpp"
#include "cli/lsp_command.hpp"
#include "cli/new_command.hpp"
#include "cli/probe_command.hpp"
#include "cli/render_command.hpp"
#include "cli/view_command.hpp"
#include "engine/client/engine_process.hpp"
#include "load/sceneless/shapes.hpp"
#include "system/environment.hpp"

#include <CLI/CLI.hpp>
#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <functional>

namespace glibview::cli {
namespace {

/// Thrown for a well-formed value that is past a limit. That is an error (exit code 1), and not wrong usage.
struct LimitExceeded : std::runtime_error {
    using std::runtime_error::runtime_error;
};

/// CLI11 reads "[a,b]" as a list, with no way to turn that off. So this character, which no real argument can
/// hold, is appended to such an argument, and as_typed() removes it again.
constexpr char bracket_guard = '\0';

std::string as_typed(const std::string& text) {
    return text.substr(0, text.find(bracket_guard));
}

/// Adds an option with one value. `parse` converts the value for `target`, or refuses it.
template <class Target, class Parse>
CLI::Option* add_parsed(CLI::App& app, const std::string& name, const char* value_name, Target& target,
                        Parse parse, const char* help) {
    const auto assign = [name, &target, parse](const std::string& text) {
        auto value = parse(as_typed(text));
        if (!value)
            throw CLI::ValidationError(name, value.error());
        target = std::move(*value);
    };
    return app.add_option_function<std::string>(name, assign, help)
        ->type_name(value_name)
        ->multi_option_policy(CLI::MultiOptionPolicy::TakeLast);
}

CLI::Option* add_path(CLI::App& app, const std::string& name, const char* value_name, Path& target,
                      const char* help) {
    return add_parsed(
        app, name, value_name, target, [](const std::string& text) { return Result<Path>(to_path(text)); },
        help);
}

/// Adds an option that may be repeated, with one value each time.
template <class Item, class Convert = std::identity>
CLI::Option* add_list(CLI::App& app, const std::string& name, const char* value_name,
                      std::vector<Item>& target, const char* help, Convert convert = {}) {
    const auto assign = [&target, convert](const std::vector<std::string>& texts) {
        for (const std::string& text : texts)
            target.push_back(convert(as_typed(text)));
    };
    return app.add_option_function<std::vector<std::string>>(name, assign, help)
        ->type_name(value_name)
        ->allow_extra_args(false);
}

Result<double> any_number(const std::string& text) {
    if (const auto number = parse_number(text))
        return *number;
    return Failure{fmt::format("'{}' is not a number", text)};
}

Result<double> positive_number(const std::string& text) {
    if (const auto number = parse_number(text); number && *number > 0)
        return *number;
    return Failure{fmt::format("'{}' is not a number above 0", text)};
}

Result<double> timeout_in_seconds(const std::string& text) {
    constexpr double max_timeout_seconds = 1e7;
    const auto seconds = positive_number(text);
    return seconds ? std::min(*seconds, max_timeout_seconds) : seconds;
}

Result<int> count_between(const std::string& text, int least, int most) {
    if (const auto number = parse_number(text);
        number && *number >= least && *number <= most && *number == std::floor(*number))
        return static_cast<int>(*number);
    return Failure{fmt::format("'{}' is not a count from {} to {}", text, least, most)};
}

Result<int> job_count(const std::string& text) {
    return count_between(text, 1, 256);
}

Result<int> still_count(const std::string& text) {
    return count_between(text, 2, 100);
}

Result<int> sample_count(const std::string& text) {
    constexpr int most = 64;
    if (const auto number = parse_number(text);
        number && *number >= 0 && *number <= most && *number == std::floor(*number))
        return std::max(static_cast<int>(*number), 1);
    return Failure{fmt::format("'{}' is not a count from 1 to {}", text, most)};
}

Result<scene::Dialect> glman_build(const std::string& text) {
    if (text == "2015")
        return scene::Dialect::glman2015;
    return Failure{fmt::format("'{}' is not a known build; the only one is 2015", text)};
}

Result<glm::ivec2> limited_size(const std::string& text) {
    auto size = parse_size(text);
    if (size && std::max(size->x, size->y) > limits::picture_side)
        throw LimitExceeded(
            fmt::format("--size {} is past the limit of {} pixels a side", text, limits::picture_side));
    return size;
}

Result<std::string> shape_or_model(const std::string& text) {
    if (load::find_stock_shape(lower_case(text)) != nullptr)
        return lower_case(text);
    if (to_path(text).has_extension())
        return to_utf8(system::absolute_path(to_path(text)));
    std::string names;
    for (const load::StockShape& shape : load::stock_shapes())
        names += fmt::format("{}, ", shape.name);
    return Failure{fmt::format("'{}' is not a shape; give {}or a model's file", text, names)};
}

void add_scene_options(CLI::App& app, engine::SceneOptions& options) {
    add_list(app, "--set", "[PROGRAM.]NAME=VALUE", options.load.settings,
             "Set a uniform: 0.3, true or 1,0.5,0. Repeatable");
    add_parsed(
        app, "--preset", "NAME", options.load.preset, [](const std::string& text) { return Result(text); },
        "Use the view and the values that are saved in the scene under this name");
    add_list(app, "--assets", "DIR", options.load.assets,
             "Also look here for models and textures. Repeatable", to_path);
    add_parsed(app, "--shape", "NAME|FILE", options.load.shape, shape_or_model,
               "The shape on which to draw shaders that have no scene");
    add_parsed(app, "--time", "SECONDS", options.seconds, any_number, "The time on the scene's clock");
    add_parsed(app, "--size", "WxH", options.size, limited_size,
               "In pixels; by default the scene's WindowSize");
    add_parsed(app, "--mouse", "X,Y", options.mouse, parse_point,
               "The pointer, in pixels from the lower left");
    add_parsed(app, "--samples", "N", options.samples, sample_count, "Smooth edges with N samples a pixel");
    add_parsed(app, "--glman", "2015", options.load.dialect, glman_build,
               "Draw as that version of glman does");
    app.add_flag_callback(
        "--webgl", [&options] { options.load.target = glsl::TargetApi::es; },
        "Draw as a browser does, with OpenGL ES 3.0");
    app.add_flag("--axes", options.axes, "Draw the axes");
}

void add_show_options(CLI::App& app, OverlayOptions& options) {
    CLI::Option* show =
        add_parsed(app, "--show", "EXPRESSION[:LINE]", options.selector, glsl::parse_watch_selector,
                   "Show a shader's variable, or any expression, as colours");
    app.add_flag("--show-cost", options.shows_cost, "Show how many statements each pixel runs, as colours")
        ->excludes(show);
    add_parsed(app, "--range", "LOW,HIGH", options.range, parse_range,
               "The values at the two ends of the colour scale");
    app.add_flag("--show-nan", options.marks_nan_and_infinity, "Highlight NaN and infinity");
    app.add_flag("--no-legend", options.no_legend,
                 "Leave out the legend of --show, --show-cost or --show-nan");
    add_parsed(app, "--unit", "N", options.unit, parse_unit,
               "Show this texture unit's render target instead of the window");
}

void add_framing(CLI::App& app, engine::SceneOptions& options) {
    app.add_flag("--frame", options.auto_frames_camera,
                 "Move the shapes into view, if the camera misses them");
}

void add_frame_timeout(CLI::App& app, std::optional<double>& seconds) {
    add_parsed(app, "--timeout", "SECONDS", seconds, timeout_in_seconds,
               "Give up if a frame takes longer than this");
}

CLI::App* add_probe(CLI::App& parent, ProbeOptions& options) {
    CLI::App* app = parent.add_subcommand("probe", "Print a shader's values at one pixel");
    add_path(*app, "scene", "FILE", options.scene,
             "A .glib file, a C++ program, a shader, a model, or a folder with one")
        ->required();
    add_parsed(*app, "--at", "X,Y", options.at, parse_point, "The pixel, from the lower left");
    add_scene_options(*app, options.common);
    add_parsed(*app, "--unit", "N", options.unit, parse_unit,
               "Probe this texture unit's render target instead of the window");
    add_parsed(*app, "--stage", "STAGE", options.stage, parse_stage,
               "Show another shader's values: vertex, tess-control, tess-evaluation, geometry or compute");
    add_parsed(*app, "--invocation", "X,Y,Z", options.invocation, parse_invocation,
               "The gl_GlobalInvocationID to probe, with --stage compute");
    add_parsed(
        *app, "--dispatch", "N", options.dispatch,
        [](const std::string& text) {
            return count_between(text, 1, static_cast<int>(limits::repeated_dispatches));
        },
        "Probe the scene's Nth Dispatch, with --stage compute; the first by default");
    app->add_flag("--trace", options.trace, "Also print every step of the run, in order");
    app->add_flag("--show-cost", options.shows_cost, "Show how many statements each line ran");
    app->add_flag("--discarded", options.discarded, "Probe the nearest fragment even if it was discarded");
    add_frame_timeout(*app, options.timeout_seconds);
    app->add_flag("--json", options.json, "Print the results as JSON");
    app->add_flag("--strict", options.strict, "Fail if there is a warning");
    return app;
}

CLI::App* add_render(CLI::App& parent, RenderOptions& options) {
    CLI::App* app = parent.add_subcommand("render", "Write a picture or a video; needs no display");
    add_path(*app, "scene", "FILE", options.scene,
             "A .glib file, a C++ program, a shader, a model, or a folder with one")
        ->required();
    add_path(*app, "-o,--output", "FILE", options.output,
             "A picture (.png, .bmp) or a video (.mp4, .webm, .gif, frame-%04d.png)")
        ->required();
    add_scene_options(*app, options.common);
    add_parsed(*app, "--duration", "SECONDS", options.video.duration_seconds, positive_number,
               "A video's length; by default the Timer's period");
    add_parsed(*app, "--fps", "N", options.video.frames_per_second, positive_number,
               "Frames a second; 30 by default");
    CLI::Option* sweep =
        add_list(*app, "--sweep", "[PROGRAM.]NAME", options.video.sweeps,
                 "Move a slider or a checkbox through its range, or 'all' in turn. Repeatable");
    add_parsed(*app, "--strip", "N", options.video.strip, still_count,
               "Make each sweep a labelled row of N stills")
        ->needs(sweep);
    app->add_flag("--orbit", options.video.orbit, "Rotate the scene through one full turn");
    add_show_options(*app, options.show);
    add_framing(*app, options.common);
    app->add_flag("--transparent", options.transparent, "Leave out the background, in a .png or a .webm");
    app->add_flag("--labels", options.labels, "Print the sliders' values on the picture");
    add_frame_timeout(*app, options.timeout_seconds);
    app->add_flag("--strict", options.strict, "Fail if there is a warning");
    return app;
}

CLI::Option* add_rubric(CLI::App& app, std::optional<Path>& rubric, const char* help) {
    return add_parsed(
               app, "--rubric", "FILE", rubric, [](const std::string& text) { return Result(to_path(text)); },
               help)
        ->expected(0, 1);
}

void add_scoring_options(CLI::App& app, CheckOptions& options, CLI::Option* scene) {
    CLI::Option* rubric =
        add_rubric(app, options.rubric,
                   "Give each student a score by this rubric; by default the folder's rubric.toml")
            ->excludes(scene);
    add_path(app, "--reviews", "FILE", options.reviews_file,
             "Take the points and comments that were saved from the report")
        ->needs(rubric);
    CLI::Option* gradebook = add_path(app, "--gradebook", "FILE", options.gradebook_file,
                                      "Enter the scores in a copy of this export of Canvas's grade book")
                                 ->needs(rubric);
    add_parsed(
        app, "--column", "TITLE", options.gradebook_column,
        [](const std::string& text) { return Result(text); }, "The assignment's title in the grade book")
        ->needs(gradebook);
    add_path(app, "--feedback", "DIR", options.feedback_folder, "Write a page for each student")
        ->needs(rubric);
    add_path(app, "--gradescope", "FILE", options.gradescope_file, "Write one student's score for Gradescope")
        ->needs(rubric);
}

CLI::App* add_check(CLI::App& parent, CheckOptions& options) {
    CLI::App* app = parent.add_subcommand("check", "Report the problems of scenes, or of whole folders");
    add_list(*app, "path", "PATH", options.paths, "Scenes, folders to search for scenes, and zips", to_path)
        ->allow_extra_args()
        ->required();
    add_scene_options(*app, options.grading.common);
    app->add_flag("--json", options.json, "Print the results as JSON");
    app->add_flag("--strict", options.strict, "Fail if there is a warning");
    add_parsed(*app, "--timeout", "SECONDS", options.grading.timeout_seconds, timeout_in_seconds,
               "Give up on a scene after this long; 60 by default");
    add_parsed(*app, "-j,--jobs", "N", options.grading.jobs, job_count,
               "Check N scenes at a time; by default one for each processor that may be used");
    add_path(*app, "--report", "DIR", options.report_folder,
             "Write DIR/index.html, with a picture of each scene");
    add_path(*app, "--csv", "FILE", options.csv_file, "Write a row for each student");
    app->add_flag("--submissions", options.by_student,
                  "Treat each subfolder and zip as one student's work, which can read only its own files");
    CLI::Option* scene = add_path(*app, "--scene", "FILE", options.instructors_scene,
                                  "Run each student's shaders in this scene");
    add_path(*app, "--reference", "FILE", options.reference,
             "Show this scene's picture beside each in the report")
        ->excludes(scene);
    add_framing(*app, options.grading.common);
    app->add_flag("--sliders", options.grading.sweeps_controls,
                  "Measure what each control does to the picture");
    add_path(*app, "--emit-glsl", "DIR", options.grading.glsl_folder,
             "Write the shaders as the driver gets them");
    add_scoring_options(*app, options, scene);
    return app;
}

CLI::App* add_export(CLI::App& parent, ExportOptions& options) {
    CLI::App* app = parent.add_subcommand("export", "Write a scene as one web page, with working sliders");
    add_path(*app, "scene", "FILE", options.scene,
             "A .glib file, a C++ program, a shader, a model, or a folder with one")
        ->required();
    add_path(*app, "-o,--output", "FILE", options.output, "The page (.html)")->required();
    add_scene_options(*app, options.common);
    app->add_flag("--strict", options.strict, "Fail if there is a warning");
    // Only what is in a student's files is scored, so an assignment starts with no other values.
    CLI::Option* rubric =
        add_rubric(*app, options.rubric,
                   "Make an assignment with this rubric; by default the scene's rubric.toml")
            ->excludes("--set", "--preset");
    add_list(*app, "--handout", "FILE", options.handouts,
             "Put another file, such as the task, in the assignment", to_path)
        ->needs(rubric);
    return app;
}

CLI::App* add_new(CLI::App& parent, Path& name) {
    CLI::App* app = parent.add_subcommand("new", "Write a starter scene and its shaders");
    add_path(*app, "name", "NAME", name, "For NAME.glib, NAME.vert and NAME.frag")->required();
    return app;
}

CLI::App* add_explain(CLI::App& parent, std::string& code) {
    CLI::App* app = parent.add_subcommand("explain", "Explain a message, with a wrong and a right example");
    add_parsed(
        *app, "code", "CODE", code, [](const std::string& text) { return Result(text); },
        "A message's code, such as unknown-name; leave it out to list the codes");
    return app;
}

CLI::App* add_lsp(CLI::App& parent, LspOptions& options) {
    CLI::App* app =
        parent.add_subcommand("lsp", "Run as an editor's language server, for scenes and shaders");
    add_list(*app, "--assets", "DIR", options.assets, "Also look here for models and textures. Repeatable",
             to_path);
    app->add_flag("--lexicon", options.prints_lexicon,
                  "Print the two languages' words and tokens as JSON, and exit");
    // Many editors pass these two to every server.
    app->add_flag("--stdio")->group("");
    app->add_option("--clientProcessId")->group("");
    return app;
}

ExitCode parse_and_run(std::vector<std::string>& arguments) {
    CLI::App app("Opens glman's .glib scenes. With no subcommand, it opens the window.", "glibview");
    app.allow_windows_style_options(false); // On Windows too, "/course/a.glib" is a path and not an option.
    ViewOptions view;
    bool version = false;
    // The name is not "scene", because CLI11 2.4 says that it clashes with check's --scene.
    add_path(app, "file", "FILE", view.scene,
             "A .glib file, a C++ program, a shader, a model, or a folder with one");
    add_scene_options(app, view.common);
    app.add_flag("--version", version, "Print the version and the graphics driver");
    app.require_subcommand(0, 1);

    RenderOptions render;
    CheckOptions check;
    ProbeOptions probe;
    ExportOptions page;
    Path new_name;
    std::string code;
    LspOptions lsp;
    std::vector<std::pair<CLI::App*, std::function<ExitCode()>>> subcommands{
        {add_render(app, render), [&] { return run_render(render); }},
        {add_check(app, check), [&] { return run_check(check); }},
        {add_probe(app, probe), [&] { return run_probe(probe); }},
        {add_export(app, page), [&] { return run_export(page); }},
        {add_new(app, new_name), [&] { return run_new(new_name); }},
    };
    if (!is_explain_a_scene(arguments))
        subcommands.emplace_back(add_explain(app, code), [&] { return run_explain(code); });
    if (!is_lsp_a_scene(arguments))
        subcommands.emplace_back(add_lsp(app, lsp), [&] { return run_lsp(lsp); });

    for (std::string& argument : arguments) {
        if (argument.ends_with(']'))
            argument += bracket_guard;
    }
    try {
        std::ranges::reverse(arguments); // CLI11 takes the arguments from the back.

        app.parse(arguments);
    } catch (const CLI::Success& help) {
        app.exit(help);
        return ExitCode::success;
    } catch (const CLI::ParseError& error) {
        return fail(ExitCode::usage, fmt::format("{}; see 'glibview --help'", error.what()));
    }

    for (const auto& [subcommand, run] : subcommands) {
        if (!subcommand->parsed())
            continue;
        if (!app.parse_order().empty())
            return fail(ExitCode::usage,
                        fmt::format("'{}' must come first; see 'glibview --help'", subcommand->get_name()));
        return run();
    }
    return version ? run_version() : run_view(view);
}

} // namespace

ExitCode run_command_line(std::vector<std::string> arguments) {
    try {
        if (arguments.size() == 1 && arguments[0] == engine::engine_flag) {
            engine::serve_requests();
            return ExitCode::success;
        }
        const ExitCode code = parse_and_run(arguments);
        print_explain_hint();
        if (const Status written = check_standard_output(); !written)
            return fail(code == ExitCode::success ? ExitCode::errors : code, written.error());
        return code;
    } catch (const std::bad_alloc&) {
        return fail(ExitCode::errors, "there is not enough memory");
    } catch (const std::exception& error) {
        return fail(ExitCode::errors, error.what());
    }
}

} // namespace glibview::cli
