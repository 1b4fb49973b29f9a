#include "glib/command_table.hpp"

#include "base/text.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <map>
#include <unordered_map>

namespace glibview::glib {
namespace {

ArgumentSpec read_argument_spec(std::string_view text) {
    static const std::map<std::string_view, ArgumentKind> kinds{
        {"count", ArgumentKind::count},      {"unit", ArgumentKind::unit},
        {"units", ArgumentKind::units},      {"switch", ArgumentKind::toggle},
        {"file", ArgumentKind::file},        {"word", ArgumentKind::word},
        {"text", ArgumentKind::text},        {"program", ArgumentKind::program},
        {"keys", ArgumentKind::keys},        {"live", ArgumentKind::dynamic},
        {"words", ArgumentKind::words},      {"name", ArgumentKind::name},
        {"variable", ArgumentKind::variable}};

    ArgumentSpec argument;
    if (const std::size_t mark = text.find_first_of("=?"); mark != std::string_view::npos) {
        argument.required = false;
        argument.default_value = parse_number(text.substr(mark + 1));
        text = text.substr(0, mark);
    }
    const auto parts = split(text, ":");
    argument.name = parts[0];
    if (parts.size() > 1)
        argument.kind = kinds.at(parts[1]);
    return argument;
}

void add_row(std::vector<CommandSpec>& table, std::string_view name, std::string_view aliases,
             std::string_view forms) {
    CommandSpec command{table.size(), name, split(aliases, " ")};
    for (const std::string_view signature : split(forms, "|")) {
        command.signatures.emplace_back();
        for (const std::string_view argument : split(signature, " "))
            command.signatures.back().push_back(read_argument_spec(argument));
    }
    if (command.signatures.empty())
        command.signatures.emplace_back();
    table.push_back(std::move(command));
}

} // namespace

std::span<const CommandSpec> command_table() {
    static const std::vector<CommandSpec> table = [] {
        std::vector<CommandSpec> rows;
#define GLIBVIEW_ADD_ROW(name, aliases, forms) add_row(rows, #name, aliases, forms);
        GLIBVIEW_COMMANDS(GLIBVIEW_ADD_ROW)
#undef GLIBVIEW_ADD_ROW
        return rows;
    }();
    return table;
}

const CommandSpec* find_command(std::string_view name) {
    static const auto by_name = [] {
        std::unordered_map<std::string, const CommandSpec*> index;
        for (const CommandSpec& command : command_table()) {
            index[lower_case(command.name)] = &command;
            for (const std::string_view alias : command.aliases)
                index[lower_case(alias)] = &command;
        }
        return index;
    }();
    const auto found = by_name.find(lower_case(name));
    return found == by_name.end() ? nullptr : found->second;
}

std::span<const std::string_view> unsupported_commands() {
    static constexpr auto names = std::to_array<std::string_view>({"Lidar", "Lidarn", "Boyd", "Binary"});
    return names;
}

bool is_unsupported_command(std::string_view name) {
    const auto matches = [&](std::string_view known) { return equal_ignoring_case(known, name); };
    return std::ranges::any_of(unsupported_commands(), matches);
}

std::span<const std::string> command_names() {
    static const auto names = [] {
        std::vector<std::string> all;
        for (const CommandSpec& command : command_table()) {
            all.emplace_back(command.name);
            all.insert(all.end(), command.aliases.begin(), command.aliases.end());
        }
        return all;
    }();
    return names;
}

std::string usage(const CommandSpec& command, const CommandSignature& signature, Defaults defaults) {
    std::string text(command.name);
    for (const ArgumentSpec& argument : signature) {
        if (argument.kind == ArgumentKind::toggle)
            text += " on|off";
        else if (argument.kind == ArgumentKind::variable)
            text += " name value";
        else if (argument.default_value && defaults == Defaults::shown)
            text += fmt::format(" {}={}", argument.name, *argument.default_value);
        else if (argument.required)
            text += fmt::format(" {}", argument.name);
        else
            text += fmt::format(" [{}]", argument.name);
    }
    return text;
}

} // namespace glibview::glib
