#include "base/text.hpp"
#include "glib/expression_tokens.hpp"
#include "language/descriptions/descriptions.hpp"
#include "language/symbols/index_builder.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace glibview::language {
namespace {

class SceneIndexer {
public:
    SceneIndexer(IndexBuilder& builder, std::span<const ProgramSymbols* const> programs)
        : builder_(builder), scene_(builder.analysis().loaded().scene), programs_(programs) {
        for (std::size_t i = 0; i < scene_.programs.size(); ++i) {
            programs_at_.emplace(scene_.programs[i].extent.offset, i);
            for (const scene::Parameter& parameter : scene_.programs[i].parameters)
                programs_at_.emplace(parameter.keys_where.offset, i);
        }
    }

    void index() {
        // An object may use the counter of a loop that comes after it, so the counters are declared first.
        for (const glib::Statement& statement : builder_.analysis().tree().statements) {
            if (const glib::Word* name = name_in(statement); name != nullptr && statement.spec->name == "For")
                counters_[&statement] = declare_counter(*name);
        }
        for (const glib::Statement& statement : builder_.analysis().tree().statements) {
            for (const glib::CommandToken& token : statement.tokens) {
                if (glib::starts_expression(token.text()))
                    add_expression(token.where);
            }
            if (statement.command)
                add_command(statement);
        }
        link_to_uniforms();
    }

private:
    using Role = Occurrence::Role;

    static const glib::Word* name_in(const glib::Statement& statement) {
        const auto& command = statement.command;
        return command && !command->words.empty() && command->words[0].text == command->words[0].where.text()
                   ? command->words.data()
                   : nullptr;
    }

    std::size_t named(SymbolKind kind, std::string_view name, std::size_t program = 0) {
        const auto [entry, is_new] = named_.try_emplace({kind, name, program});
        if (is_new)
            entry->second = builder_.add({.kind = kind, .name = name});
        return entry->second;
    }

    std::size_t declare_counter(const glib::Word& name) {
        const std::size_t symbol =
            builder_.add({.kind = SymbolKind::loop_counter, .name = name.where.text()});
        builder_.mention(symbol, name.where, Role::declaration);
        counters_named_.emplace(name.where.text(), symbol);
        return symbol;
    }

    void add_command(const glib::Statement& statement) {
        const glib::Command& command = *statement.command;
        const std::string_view kind = command.spec->name;
        const glib::Word* name = name_in(statement);
        const auto add_name = [&](SymbolKind its_kind, bool is_declared) {
            if (name != nullptr)
                builder_.mention(named(its_kind, name->where.text()), name->where,
                                 is_declared ? Role::declaration : Role::read);
        };
        if (kind == "For" && name != nullptr)
            open_loops_.push_back(counters_[&statement]);
        else if (kind == "EndFor" && !open_loops_.empty())
            open_loops_.pop_back();
        else if (kind == "ObjectBegin" || kind == "ObjectInstance")
            add_name(SymbolKind::object, kind == "ObjectBegin");
        else if (kind == "CameraBegin" || kind == "UseCamera")
            add_name(SymbolKind::camera, kind == "CameraBegin");
        else if (kind == "Variable" && name != nullptr)
            add_setting(name->where, 0, Role::declaration);
        else if (kind == "Program" || kind == "Keytimes")
            add_settings(command);
        else if (kind == "PresetValue" && statement.tokens.size() > 1)
            add_preset_value(spanning(statement.tokens[1].where, statement.tokens.back().where));
    }

    void add_settings(const glib::Command& command) {
        const auto [first, last] = programs_at_.equal_range(command.where.offset);
        for (auto run = first; run != last; ++run) {
            for (const glib::Assignment& assignment : command.assignments)
                add_setting(assignment.uniform.where, run->second, Role::declaration);
            if (command.spec->name == "Keytimes")
                add_setting(command.words[0].where, run->second, Role::write);
        }
    }

    /// Indexes a name such as "lights[1].color". Program 0 stands for the Variables.
    void add_setting(const Location& where, std::size_t program, Role role) {
        std::vector<glib::ExpressionToken> names = glib::tokenize_expression(where);
        std::erase_if(names,
                      [](const auto& token) { return token.kind != glib::ExpressionToken::Kind::name; });
        if (names.empty())
            return;
        const std::size_t setting =
            named(program == 0 ? SymbolKind::scene_variable : SymbolKind::setting, names[0].text, program);
        builder_.mention(setting, names[0].where, role);
        const ProgramSymbols* shared = programs_[program];
        if (program == 0 || shared == nullptr)
            return;
        auto part = find_in(shared->uniforms, names[0].text);
        part = part ? part : find_in(shared->types, {names[0].text, ""});
        if (part)
            builder_.link(setting, *part);
        for (std::size_t i = 1; part && i < names.size(); ++i) {
            part = find_in(shared->types, {innermost(builder_.symbol(*part).type).name(), names[i].text});
            if (part)
                builder_.mention(*part, names[i].where, Role::write);
        }
    }

    /// Indexes "[Program[#n].]name = value", which may be in quotes.
    void add_preset_value(const Location& setting) {
        const std::string_view text = trimmed(glib::unquoted(setting.text()));
        const std::string_view key = trimmed(text.substr(0, text.rfind('=')));
        const auto start = static_cast<std::size_t>(key.data() - setting.file->text().data());
        for (std::size_t i = 0; i < scene_.programs.size(); ++i) {
            const scene::SceneProgram& program = scene_.programs[i];
            std::string_view name = key;
            for (const std::string& prefix :
                 {program.name + ".", fmt::format("{}#{}.", program.name, program.occurrence)}) {
                if (key.starts_with(prefix))
                    name = key.substr(prefix.size());
            }
            const std::string_view first = name.substr(0, name.find_first_of(".["));
            if (program.find(name) || (i > 0 && programs_[i] && programs_[i]->uniforms.contains(first)))
                add_setting({setting.file, start + key.size() - name.size(), name.size()}, i, Role::write);
        }
    }

    void add_expression(const Location& where) {
        const std::vector<glib::ExpressionToken> tokens = glib::tokenize_expression(where);
        for (std::size_t i = 1; i + 1 < tokens.size(); ++i) {
            if (tokens[i].kind != glib::ExpressionToken::Kind::name || tokens[i - 1].text == ".")
                continue;
            if (const auto symbol = find_in_expression(tokens[i].text, tokens[i + 1].text == "("))
                builder_.mention(*symbol, tokens[i].where);
        }
    }

    std::optional<std::size_t> find_in_expression(std::string_view name, bool is_called) {
        const auto built_in = [&](SymbolKind kind) -> std::optional<std::size_t> {
            if (describe_expression_name(name).empty())
                return std::nullopt;
            const std::size_t symbol = named(kind, name);
            builder_.symbol(symbol).is_built_in = true;
            return symbol;
        };
        if (is_called)
            return built_in(SymbolKind::function);
        for (auto loop = open_loops_.rbegin(); loop != open_loops_.rend(); ++loop) {
            if (builder_.symbol(*loop).name == name)
                return *loop;
        }
        if (const auto variable = find_in(named_, {SymbolKind::scene_variable, name, 0}))
            return variable;
        const auto [first, last] = counters_named_.equal_range(name);
        for (auto counter = first; counter != last; ++counter) // Any of these loops may run this object.
            builder_.link(first->second, counter->second);
        return first != last ? first->second : built_in(SymbolKind::constant);
    }

    /// A Variable or a camera gives its value to each uniform of its name, unless the Program sets that.
    void link_to_uniforms() {
        for (std::size_t program = 1; program < programs_.size(); ++program) {
            if (programs_[program] == nullptr)
                continue;
            for (const auto& [name, uniform] : programs_[program]->uniforms) {
                for (const SymbolKind kind : {SymbolKind::scene_variable, SymbolKind::camera}) {
                    const auto giver = find_in(named_, {kind, name, 0});
                    if (giver && scene_.programs[program].find(name) == nullptr)
                        builder_.link(*giver, uniform);
                }
            }
        }
    }

    template <class Map>
    static std::optional<std::size_t> find_in(const Map& symbols, const typename Map::key_type& key) {
        const auto found = symbols.find(key);
        return found == symbols.end() ? std::nullopt : std::optional(found->second);
    }

    IndexBuilder& builder_;
    const scene::Scene& scene_;
    std::span<const ProgramSymbols* const> programs_;
    /// The Programs that the Program or Keytimes command at each offset sets values of. A loop may make
    /// several.
    std::multimap<std::size_t, std::size_t> programs_at_;
    std::map<std::tuple<SymbolKind, std::string_view, std::size_t>, std::size_t> named_;
    std::map<const glib::Statement*, std::size_t> counters_;
    std::multimap<std::string_view, std::size_t> counters_named_;
    std::vector<std::size_t> open_loops_;
};

} // namespace

void index_scene(IndexBuilder& builder, std::span<const ProgramSymbols* const> programs) {
    if (builder.analysis().has_scene())
        SceneIndexer(builder, programs).index();
}

} // namespace glibview::language
