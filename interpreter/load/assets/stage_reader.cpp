#include "load/assets/stage_reader.hpp"

#include "base/embedded.hpp"
#include "base/text.hpp"
#include "glsl/syntax/tokenizer.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

namespace glibview::load {
namespace {

Source built_in_shader(std::string_view name) {
    return make_source(to_path(name), std::string(embedded_file(name)));
}

/// Null unless `name` is that of a built-in shader, which starts with "builtin:".
Source find_built_in_shader(const std::string& name) {
    static const std::map<std::string, Source> built_in{
        {"builtin:headlight.vert", built_in_shader("shaders/headlight.vert")},
        {"builtin:relief.frag", built_in_shader("shaders/relief.frag")},
        {"builtin:show_buffer.frag", built_in_shader("shaders/show_buffer.frag")},
        {"builtin:keep_frame.frag", built_in_shader("shaders/keep_frame.frag")}};
    const auto found = built_in.find(name);
    return found == built_in.end() ? nullptr : found->second;
}

/// Splits "file#pass" into its two parts. If a file's own name has the separator, that file is used.
std::pair<scene::FileName, std::string> split_pass_name(LoadContext& context, const scene::FileName& file) {
    const std::size_t separator = file.name.rfind(pass_separator);
    if (separator == std::string::npos)
        return {file, ""};
    const std::string pass = file.name.substr(separator + 1);
    const auto is_of_a_pass = [](char c) { return glsl::is_word_character(c) || c == ' '; };
    if (!std::ranges::all_of(pass, is_of_a_pass) || context.search(file.name, context.folder()).found)
        return {file, ""};
    return {{file.name.substr(0, separator), file.where}, pass};
}

} // namespace

Source opengl1_shader(scene::Stage stage, bool shows_maps) {
    static const scene::PerStage<Source> shaders{{built_in_shader("shaders/opengl1.vert"), nullptr, nullptr,
                                                  nullptr, built_in_shader("shaders/opengl1.frag")}};
    static const Source mapped = built_in_shader("shaders/opengl1_mapped.frag");
    return shows_maps && stage == scene::Stage::fragment ? mapped : shaders[stage];
}

bool StageFileReader::read(const scene::FileName& file, scene::Stage stage, glsl::ProgramSource& source) {
    source.stages[stage] = find_built_in_shader(file.name);
    if (source.stages[stage])
        return true;
    const auto [name, pass] =
        stage == scene::Stage::fragment ? split_pass_name(context_, file) : std::pair(file, std::string());
    const auto path = context_.find_shader(name);
    if (!path)
        return false;
    const auto text = context_.read_text(*path);
    if (!text) {
        context_.report_once(to_utf8(*path), file.where, text.error());
        return false;
    }
    if (stage == scene::Stage::fragment && glsl::is_shadertoy_export(*text))
        return take_tab(*text, pass.empty() ? "Image" : pass, file.where, source);
    if (!pass.empty() && !std::ranges::all_of(pass, glsl::is_word_character)) {
        context_.loaded.diagnostics.error(
            "bad-argument"_code, file.where,
            "the word after '#' is the name of a macro, so it can't have a space");
        return false;
    }
    source.stages[stage] = *text;
    if (!pass.empty())
        source.pass_macro = pass + " 1";
    return true;
}

bool StageFileReader::take_tab(const Source& file, const std::string& tab, const Location& where,
                               glsl::ProgramSource& source) {
    if (!exports_.contains(file))
        exports_.emplace(file, glsl::read_shadertoy_export(file));
    const Result<glsl::ShadertoyExport>& exported = exports_.at(file);
    if (!exported) {
        context_.loaded.diagnostics.add(as_error(exported.failure(), "other-tool"_code));
        return false;
    }
    std::vector<std::string_view> names;
    for (const glsl::ShadertoyTab& known : exported->tabs) {
        names.emplace_back(known.name);
        if (equal_ignoring_case(known.name, tab)) {
            source.stages[scene::Stage::fragment] = known.code;
            source.common_code = exported->common;
            return true;
        }
    }
    context_.loaded.diagnostics.error(
        "other-tool"_code, where,
        fmt::format("this Shadertoy export has no tab '{}'; it has '{}'", tab, fmt::join(names, "', '")));
    return false;
}

} // namespace glibview::load
