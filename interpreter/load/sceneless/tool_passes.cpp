#include "load/sceneless/tool_passes.hpp"

#include "base/text.hpp"
#include "glsl/semantics/shader.hpp"
#include "glsl/syntax/keywords.hpp"
#include "glsl/syntax/tokenizer.hpp"
#include "load/assets/stage_reader.hpp"
#include "load/sceneless/stage_files.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <regex>

namespace glibview::load {
namespace {

using GeneratedPasses = std::vector<GeneratedPass>;

/// Each pass takes a texture unit, and Shadertoy itself has only five.
constexpr std::size_t most_tool_passes = 64;

constexpr std::string_view show_buffer_shader = "builtin:show_buffer.frag";
constexpr std::string_view keep_frame_shader = "builtin:keep_frame.frag";

bool is_picture_name(std::string_view name) {
    return name.find("://") == std::string_view::npos &&
           glsl::is_one_of(lower_case_extension(to_path(name)), ".png .jpg .jpeg .bmp .gif .tga .hdr .ppm");
}

/// A tool finds a file from the folder of the shader that names it, and a scene from its own.
std::string name_from_scene(const LoadContext& context, const std::string& file, const Location& where) {
    const Path route = where.file->path().parent_path().lexically_relative(context.folder());
    return to_utf8((route / to_path(file)).lexically_normal());
}

std::string sampling_commands(bool clamps, bool is_nearest) {
    return fmt::format("{}{}", clamps ? "\nClamp" : "", is_nearest ? "\nNearest" : "");
}

/// The six files of a cube map, by the first of the extension's sets of names that has a file.
std::string cube_face_files(LoadContext& context, const std::string& pattern) {
    const auto file_of = [&](std::string_view face) {
        std::string name = pattern;
        const std::size_t blank = name.find("{}");
        return blank == std::string::npos ? name : name.replace(blank, 2, face);
    };
    std::vector<std::string_view> faces;
    for (const std::string_view set : {"e w u d n s", "east west up down north south", "px nx py ny pz nz",
                                       "posx negx posy negy posz negz"}) {
        faces = split(set, " ");
        if (context.search(file_of(faces[0]), context.folder(), context.options.assets).found)
            break;
    }
    std::string files;
    for (const std::string_view face : faces)
        files += (files.empty() ? "" : " ") + quoted_if_needed(file_of(face));
    return files;
}

/// The pictures that the shader's header or directives name. An address, a video or a sound gets a guess.
void add_named_pictures(LoadContext& context, GeneratedPass& pass) {
    for (const glsl::ToolTexture& texture : pass.shaders->tool_inputs.textures) {
        if (!is_picture_name(texture.file))
            continue;
        const std::string file = name_from_scene(context, texture.file, texture.where);
        const bool clamps = texture.clamps || pass.shaders->environment == glsl::ShaderEnvironment::isf;
        pass.samplers.push_back(
            {.sampler = texture.sampler,
             .command = texture.is_cube ? "CubeMap" : "Texture2D",
             .arguments = (texture.is_cube ? cube_face_files(context, file) : quoted_if_needed(file)) +
                          sampling_commands(clamps, texture.is_nearest),
             .where = texture.where});
    }
}

/// glslCanvas reads `uniform sampler2D u_photo; // photo.jpg`.
void add_commented_pictures(LoadContext& context, GeneratedPass& pass) {
    for (const glsl::Uniform& uniform : pass.shaders->uniforms) {
        if (to_string(uniform.type) != "sampler2D" || uniform.binding)
            continue;
        const std::string_view line = uniform.where.file->line_text(uniform.where.line());
        const std::size_t comment = line.find("//");
        const std::string file(comment == std::string_view::npos ? "" : trimmed(line.substr(comment + 2)));
        if (is_picture_name(file) && context.search(file, context.folder(), context.options.assets).found)
            pass.samplers.push_back({uniform.name, "", "Texture2D", quoted_if_needed(file), uniform.where});
    }
}

/// Shadertoy's own pictures aren't in an export, so each is used only if it was saved beside it.
GeneratedPasses shadertoy_passes(LoadContext& context, const GeneratedPass& main,
                                 const glsl::ShadertoyExport& exported, const FragmentReader& read_fragment) {
    GeneratedPasses passes;
    for (const glsl::ShadertoyTab& tab : exported.tabs) {
        GeneratedPass& pass = passes.emplace_back(main);
        if (&tab != &exported.tabs.back()) {
            const std::string fragment = main.fragment + pass_separator + tab.name;
            pass = {tab.name, fragment, tab.name, read_fragment(fragment)};
        }
        for (const glsl::ShadertoyChannel& channel : tab.channels) {
            const std::string sampler = fmt::format("iChannel{}", channel.number);
            if (channel.kind == "buffer" && !channel.tab.empty())
                pass.samplers.push_back({sampler, channel.tab, "", channel.is_nearest ? "\nNearest" : ""});
            // The keyboard's texture is black, since no key is down.
            else if (channel.kind == "buffer" || channel.kind == "keyboard")
                pass.samplers.push_back({sampler, "", "Texture2D", "256 3"});
            else if (channel.kind == "texture" && is_picture_name(channel.file) &&
                     context.search(channel.file, context.folder(), context.options.assets).found)
                pass.samplers.push_back(
                    {sampler, "", "Texture2D",
                     quoted_if_needed(channel.file) + sampling_commands(channel.clamps, channel.is_nearest)});
        }
    }
    return passes;
}

GeneratedPasses isf_passes(GeneratedPass main) {
    const std::vector<std::string>& targets = main.shaders->tool_inputs.pass_targets;
    const std::span drawn(targets.data(), std::min(targets.size(), most_tool_passes));
    for (const std::string& target : drawn) {
        if (!target.empty())
            main.samplers.push_back({target, target});
    }
    GeneratedPasses passes(std::max<std::size_t>(drawn.size(), 1), main);
    for (std::size_t i = 0; i < passes.size(); ++i) {
        passes[i].pass_index = static_cast<int>(i);
        passes[i].target = drawn.empty() ? "" : drawn[i];
        if (i + 1 < passes.size())
            passes[i].name = fmt::format("Pass{}", i);
    }
    return passes;
}

/// In VS Code a channel may show another shader, which is drawn first, or the last frame of its own.
void add_vscode_passes(LoadContext& context, GeneratedPass pass, const FragmentReader& read_fragment,
                       std::set<std::string>& seen, GeneratedPasses& passes) {
    for (const glsl::ToolTexture& texture : pass.shaders->tool_inputs.textures) {
        const bool is_self = texture.file == "self";
        if (!is_self && (!stage_of_file(to_path(texture.file)) || seen.size() == most_tool_passes))
            continue;
        const std::string file =
            is_self ? pass.fragment : name_from_scene(context, texture.file, texture.where);
        pass.samplers.push_back({texture.sampler, file, "", sampling_commands(false, texture.is_nearest)});
        if (!seen.insert(file).second)
            continue;
        GeneratedPass source{to_utf8(to_path(file).stem()), file, file, read_fragment(file)};
        if (source.shaders)
            add_vscode_passes(context, std::move(source), read_fragment, seen, passes);
        else
            passes.push_back(std::move(source));
    }
    add_named_pictures(context, pass);
    passes.push_back(std::move(pass));
}

bool mentions_macro(const glsl::ShaderProgram& shaders, std::string_view macro) {
    return std::ranges::any_of(shaders.shaders[scene::Stage::fragment]->files, [&](const Source& file) {
        const std::string& text = file->text();
        for (std::size_t at = text.find(macro); at != std::string::npos; at = text.find(macro, at + 1)) {
            if (at > 0 && !glsl::is_word_character(text[at - 1]) &&
                !glsl::is_word_character(text[at + macro.size()]))
                return true;
        }
        return false;
    });
}

/// glslCanvas and glslViewer draw u_buffer0 with the same shader, compiled with BUFFER_0 defined. glslViewer
/// also has double buffers, and a last pass that reads the picture as u_scene.
GeneratedPasses canvas_passes(const GeneratedPass& main, const FragmentReader& read_fragment) {
    GeneratedPasses passes;
    std::vector<SamplerSource> buffers;
    const auto add_pass = [&](const std::string& macro, const std::string& target) {
        const std::string fragment = main.fragment + pass_separator + macro;
        passes.push_back({macro, fragment, target, read_fragment(fragment)});
    };
    for (const auto& [macro, sampler] :
         {std::pair("BUFFER_", "u_buffer"), std::pair("DOUBLE_BUFFER_", "u_doubleBuffer")}) {
        for (std::size_t i = 0; i < most_tool_passes / 2; ++i) {
            if (!mentions_macro(*main.shaders, fmt::format("{}{}", macro, i)))
                continue;
            const std::string name = fmt::format("{}{}", sampler, i);
            add_pass(fmt::format("{}{}", macro, i), name);
            buffers.push_back({name, name});
        }
    }
    passes.push_back(main);
    if (mentions_macro(*main.shaders, "POSTPROCESSING")) {
        passes.back().target = "u_scene";
        buffers.push_back({"u_scene", "u_scene"});
        add_pass("POSTPROCESSING", "");
    }
    // With no sampler for any of them, those macros are the author's own.
    const auto reads_a_buffer = [&](const GeneratedPass& pass) {
        return pass.shaders && std::ranges::any_of(pass.shaders->uniforms, [&](const glsl::Uniform& uniform) {
                   return std::ranges::count(buffers, uniform.name, &SamplerSource::sampler) > 0;
               });
    };
    if (std::ranges::none_of(passes, reads_a_buffer))
        return {main};
    for (GeneratedPass& pass : passes)
        pass.samplers = buffers;
    return passes;
}

/// glslViewer has more passes, each of which is the same shader with a macro defined. A macro is taken for
/// one of those only if the shader has a uniform in glslViewer's style, and never defines the macro itself.
void warn_of_skipped_passes(LoadContext& context, const glsl::ShaderProgram& shaders) {
    const auto is_glslviewers = [](const glsl::Uniform& uniform) { return uniform.name.starts_with("u_"); };
    if (std::ranges::none_of(shaders.uniforms, is_glslviewers))
        return;
    static const std::regex directive(
        R"(^\s*#\s*(define|ifdef|(?:el)?if\s+defined)[\s(]+)"
        R"((BACKGROUND|FLOOR|(?:SCENE_BUFFER|(?:CONVOLUTION_)?PYRAMID|FLOOD)_\d+)\b)");
    // std::regex recurses for each character that it matches.
    constexpr std::size_t most_matched_bytes = 200;
    std::map<std::string, Location> tested;
    std::set<std::string> defined;
    for (const Source& file : shaders.shaders[scene::Stage::fragment]->files) {
        for (int line = 1; line <= file->line_count(); ++line) {
            const std::string text(file->line_text(line).substr(0, most_matched_bytes));
            std::smatch parts;
            if (!std::regex_search(text, parts, directive, std::regex_constants::match_continuous))
                continue;
            const std::size_t offset = file->line_start(line) + static_cast<std::size_t>(parts.position(2));
            if (parts[1] == "define")
                defined.insert(parts[2]);
            else
                tested.try_emplace(parts[2], Location{file, offset, parts.str(2).size()});
        }
    }
    for (const auto& [macro, where] : tested) {
        if (!defined.contains(macro))
            context.closing_notes.warning(
                "other-tool"_code, where,
                fmt::format("glibview does not draw glslViewer's pass {0}, so the picture lacks it; to see "
                            "that pass alone, put '#define {0}' before the shader's first #if or #ifdef",
                            macro));
    }
}

/// GLSL Sandbox's backbuffer and KodeLife's prevFrame hold the picture of the frame before.
void add_previous_frame(GeneratedPasses& passes) {
    GeneratedPass& last = passes.back();
    if (!last.shaders)
        return;
    const auto sampler = std::ranges::find_if(last.shaders->uniforms, [](const glsl::Uniform& uniform) {
        return uniform.used && to_string(uniform.type) == "sampler2D" && !uniform.binding &&
               glsl::is_one_of(uniform.name, "backbuffer prevFrame");
    });
    if (sampler == last.shaders->uniforms.end())
        return;
    last.target = "this frame";
    last.samplers.push_back({sampler->name, "previous frame"});
    passes.push_back({.name = "KeepFrame",
                      .fragment = std::string(keep_frame_shader),
                      .target = "previous frame",
                      .samplers = {{"uBuffer", "this frame"}}});
}

void drop_unread_samplers(GeneratedPass& pass) {
    if (!pass.shaders)
        return;
    std::erase_if(pass.samplers, [&](const SamplerSource& source) {
        return std::ranges::none_of(pass.shaders->uniforms, [&](const glsl::Uniform& uniform) {
            return uniform.used && uniform.name == source.sampler;
        });
    });
}

/// The last pass draws into the window. If its picture is also read, one more pass shows it.
void end_in_window(GeneratedPasses& passes) {
    const std::string target = passes.back().target;
    const bool is_read = !target.empty() && std::ranges::any_of(passes, [&](const GeneratedPass& pass) {
        return std::ranges::count(pass.samplers, target, &SamplerSource::buffer) > 0;
    });
    if (is_read)
        passes.push_back(
            {.name = "Show", .fragment = std::string(show_buffer_shader), .samplers = {{"uBuffer", target}}});
    else
        passes.back().target.clear();
}

} // namespace

std::vector<GeneratedPass> find_tool_passes(LoadContext& context, GeneratedPass main,
                                            const FragmentReader& read_fragment) {
    if (!main.shaders || main.shaders->source.is_supplied[scene::Stage::fragment])
        return {main};
    GeneratedPasses passes;
    const auto file = context.read_text(context.folder() / to_path(main.fragment));
    if (file && glsl::is_shadertoy_export(*file)) {
        const auto exported = glsl::read_shadertoy_export(*file);
        passes = exported ? shadertoy_passes(context, main, *exported, read_fragment) : GeneratedPasses{main};
    } else if (main.shaders->environment == glsl::ShaderEnvironment::isf) {
        add_named_pictures(context, main);
        passes = isf_passes(std::move(main));
    } else if (main.shaders->environment == glsl::ShaderEnvironment::shadertoy) {
        std::set<std::string> seen{main.fragment};
        main.target = main.fragment;
        add_vscode_passes(context, std::move(main), read_fragment, seen, passes);
    } else {
        warn_of_skipped_passes(context, *main.shaders);
        passes = canvas_passes(main, read_fragment);
        for (GeneratedPass& pass : passes) {
            if (pass.shaders)
                add_commented_pictures(context, pass);
        }
        add_previous_frame(passes);
    }
    std::ranges::for_each(passes, drop_unread_samplers);
    end_in_window(passes);
    return passes;
}

bool has_feedback(std::span<const GeneratedPass> passes) {
    std::set<std::string_view> drawn;
    for (const GeneratedPass& pass : passes) {
        const auto is_not_yet_drawn = [&](const SamplerSource& source) {
            return !source.buffer.empty() && !drawn.contains(source.buffer);
        };
        if (std::ranges::any_of(pass.samplers, is_not_yet_drawn))
            return true;
        drawn.insert(pass.target);
    }
    return false;
}

} // namespace glibview::load
