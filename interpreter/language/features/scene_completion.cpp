#include "base/text.hpp"
#include "glib/expression_tokens.hpp"
#include "glsl/syntax/keywords.hpp"
#include "language/descriptions/descriptions.hpp"
#include "language/features/completion.hpp"
#include "language/features/cursor.hpp"
#include "language/features/declarations.hpp"
#include "load/load_context.hpp"
#include "load/sceneless/stage_files.hpp"
#include "load/uniforms/auto_uniforms.hpp"

#include <algorithm>

namespace glibview::language {
namespace {

std::optional<int> rank_for_command(const glib::CommandSpec& command, const Path& file) {
    constexpr scene::PerStage<std::string_view> stage_commands{
        {"Vertex", "TessControl", "TessEvaluation", "Geometry", "Fragment", "Compute"}};
    const std::string extension = lower_case_extension(file);
    for (const scene::Stage stage : scene::all_stages) {
        if (command.name != stage_commands[stage])
            continue;
        if (const auto own = load::stage_by_name(file))
            return own == stage ? std::optional(0) : std::nullopt;
        return extension == ".glsl" ? std::optional(1) : std::nullopt;
    }
    const bool takes_texture = command.signatures[0][0].kind == glib::ArgumentKind::unit;
    if (glsl::is_one_of(extension, ".bmp .png .jpg .jpeg .tga .gif .hdr .ppm .pgm .tex"))
        return takes_texture ? std::optional(0) : std::nullopt;
    if (glsl::is_one_of(extension, ".obj .ply .stl .gltf .glb .shp"))
        return takes_texture ? std::nullopt : std::optional(0);
    // The contents of a picture or a model tell its format, so any other file might be one.
    return is_glib_name(file) || load::stage_of_file(file) ? std::nullopt : std::optional(9);
}

class SceneCompleter {
public:
    SceneCompleter(const Workspace& workspace, const Document& document, std::size_t offset)
        : workspace_(workspace), document_(document), loaded_(document.analysis->loaded()),
          offset_(offset), found_{word_before(document, offset)} {}

    Completions complete() && {
        const glib::Statement* statement = document_.analysis->tree().statement_at(offset_);
        if (statement == nullptr || offset_ <= statement->tokens[0].where.end().offset)
            add_commands();
        else if (const auto expression = expression_before(*statement, offset_))
            add_expression_names(*expression);
        else if (statement->spec != nullptr)
            add_arguments(*statement);
        return std::move(found_);
    }

private:
    void add(std::string_view label, Category category, std::string detail = "",
             std::string_view documentation = "", int rank = 0) {
        if (labels_.emplace(label).second)
            found_.items.push_back(
                {std::string(label), category, std::move(detail), std::string(documentation), rank});
    }

    void add_commands() {
        for (const glib::CommandSpec& command : glib::command_table()) {
            const std::string usage = command_signatures(command).front().label;
            add(command.name, Category::command, usage, describe_command(command));
            for (const std::string_view alias : command.aliases)
                add(alias, Category::command, usage, describe_command(command), 1);
        }
    }

    /// Adds the names that the scene declares above the cursor, or anywhere if they may be used before that.
    void add_declared(SymbolKind kind) {
        const SymbolIndex& index = document_.analysis->symbols();
        for (const Occurrence& name : index.occurrences_in(document_.text)) {
            if (name.role == Occurrence::Role::declaration && index.symbol_of(name).kind == kind &&
                (name.where.end().offset < offset_ || kind == SymbolKind::camera ||
                 kind == SymbolKind::object))
                add(name.where.text(), category_of(kind));
        }
    }

    void add_expression_names(const Location& expression) {
        const std::string_view before =
            expression.text().substr(0, expression.length - found_.replaced.length);
        if (found_.replaced.length > 0 && !glib::starts_name(found_.replaced.text()))
            return;
        if (before.ends_with('.')) {
            const Location owner = word_before(document_, found_.replaced.offset - 1);
            const scene::Parameter* variable = loaded_.scene.programs[0].find(owner.text());
            const std::string_view letters =
                variable && variable->form == scene::ValueForm::color ? "rgba" : "xyzw";
            for (std::size_t i = 0; variable && i < std::min(variable->value.size(), letters.size()); ++i)
                add(letters.substr(i, 1), Category::member, "", "", static_cast<int>(i));
            return;
        }
        add_declared(SymbolKind::loop_counter);
        add_declared(SymbolKind::scene_variable);
        for (const std::string_view name : expression_constants)
            add(name, Category::constant, "", describe_expression_name(name), 1);
        if (before.find('(') == std::string_view::npos)
            return;
        for (const glib::Operation& operation : glib::operations()) {
            if (glib::starts_name(operation.name))
                add(operation.name, Category::function, expression_signatures(operation.name).front().label,
                    describe_expression_name(operation.name), 2);
        }
    }

    void add_arguments(const glib::Statement& statement) {
        const glib::CommandSpec& command = *statement.spec;
        const std::size_t given = arguments_before(statement, offset_).size();
        if (command.name == "Program") {
            if (given > 0 && expects_uniform(statement))
                add_uniforms(statement, true);
        } else if (command.name == "Keytimes" || command.name == "PresetValue") {
            if (given == 0) {
                add_uniforms(statement, false);
                add_declared(SymbolKind::scene_variable);
            }
        } else if (command.name == "ObjectInstance" || command.name == "UseCamera") {
            add_declared(command.name == "UseCamera" ? SymbolKind::camera : SymbolKind::object);
        } else {
            for (const glib::CommandSignature& signature : command.signatures) {
                const bool repeats = !signature.empty() && signature.back().kind == glib::ArgumentKind::words;
                if (given < signature.size() || repeats)
                    add_argument(statement, signature[std::min(given, signature.size() - 1)]);
            }
        }
    }

    void add_argument(const glib::Statement& statement, const glib::ArgumentSpec& argument) {
        if (argument.kind == glib::ArgumentKind::file) {
            add_files(statement);
            return;
        }
        for (const std::string& word : argument_words(*statement.spec, argument))
            add(word, Category::value);
    }

    void add_files(const glib::Statement& statement) {
        const auto token = std::ranges::find_if(statement.tokens,
                                                [&](const auto& one) { return touches(one.where, offset_); });
        const bool is_quoted = token != statement.tokens.end() && token->text().starts_with('"') &&
                               offset_ > token->where.offset;
        const std::size_t start =
            token == statement.tokens.end() ? offset_ : token->where.offset + (is_quoted ? 1 : 0);
        const Location typed = document_.where(start, offset_ - start);
        found_ = complete_file_name(workspace_, document_, typed, [&](const Path& file) {
            return rank_for_command(*statement.spec, file);
        });
        // Quotes must go round the whole path, so they can be added only while it has no folder.
        for (Completion& item : found_.items) {
            if (!is_quoted && found_.replaced.offset == start && item.category == Category::file)
                item.label = load::quoted_if_needed(item.label);
        }
    }

    /// Whether a uniform's name comes next in a Program command, and not a value.
    bool expects_uniform(const glib::Statement& statement) const {
        const auto next = std::ranges::find_if(statement.tokens, [&](const auto& one) {
            return one.where.end().offset >= offset_ && one.where.offset >= found_.replaced.offset;
        });
        const std::span before(statement.tokens.begin(), next);
        const auto opened =
            std::ranges::count(before, glib::CommandTokenKind::open, &glib::CommandToken::kind);
        const auto closed =
            std::ranges::count(before, glib::CommandTokenKind::close, &glib::CommandToken::kind);
        const bool follows_name = before.size() > 2 && glib::starts_name(before.back().text()) &&
                                  !glsl::is_one_of(before.back().text(), "true false on off");
        return opened <= closed && !follows_name &&
               (found_.replaced.length == 0 || glib::starts_name(found_.replaced.text()));
    }

    /// Adds the uniforms of the last Program that starts at or above the statement.
    void add_uniforms(const glib::Statement& statement, bool skips_set) {
        std::size_t index = 0;
        for (std::size_t i = 1; i < loaded_.scene.programs.size(); ++i)
            index = loaded_.scene.programs[i].extent.offset <= statement.tokens[0].where.offset ? i : index;
        if (index == 0 || !loaded_.shaders[index])
            return;
        const glsl::ShaderProgram& shaders = *loaded_.shaders[index];
        for (const glsl::Uniform& uniform : shaders.uniforms) {
            const scene::Parameter* given = loaded_.scene.programs[index].find(uniform.name);
            if (skips_set && given != nullptr && given->value_where.file && !touches(given->where, offset_))
                continue;
            const bool needs_value = uniform.used && !load::find_reserved_uniform(uniform.name) &&
                                     !load::find_auto_uniform(loaded_.scene, shaders, uniform);
            add(uniform.name, Category::uniform, to_string(uniform.type),
                uniform.where.line() > 0
                    ? comment_on(*document_.analysis, line_location(uniform.where.file, uniform.where.line()),
                                 uniform.where)
                    : "",
                needs_value ? 0 : 1);
        }
    }

    const Workspace& workspace_;
    const Document& document_;
    const load::LoadedScene& loaded_;
    std::size_t offset_;
    Completions found_;
    std::set<std::string> labels_;
};

} // namespace

Completions complete_in_scene(const Workspace& workspace, const Document& document, std::size_t offset) {
    return SceneCompleter(workspace, document, offset).complete();
}

} // namespace glibview::language
