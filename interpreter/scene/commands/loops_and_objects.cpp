#include "base/limits.hpp"
#include "scene/builder/scene_builder.hpp"

#include <fmt/format.h>

namespace glibview::scene::commands {
namespace {

ScriptStatement& open_block(Script& script, const glib::Command& command) {
    script.open.push_back(script.statements.size());
    return script.statements.emplace_back(ScriptStatement{command});
}

std::size_t close_block(Script& script) {
    const std::size_t block = script.open.back();
    script.open.pop_back();
    script.statements[block].end = script.statements.size();
    return block;
}

bool is_in_loop(const Script& script) {
    return !script.open.empty() && script.statements[script.open.back()].command.spec->name == "For";
}

/// The names that the block's ObjectInstance commands use.
std::vector<const glib::Word*> objects_named_in(const Script& script, std::size_t block) {
    std::vector<const glib::Word*> names;
    for (std::size_t index = block + 1; index < script.statements[block].end; ++index) {
        if (const glib::Command& command = script.statements[index].command;
            command.spec->name == "ObjectInstance")
            names.push_back(command.words.data());
    }
    return names;
}

bool leads_to(const Script& script, std::string_view from, std::string_view to,
              std::set<std::string_view>& seen) {
    for (std::vector<std::string_view> pending{from}; !pending.empty();) {
        const std::string_view name = pending.back();
        pending.pop_back();
        if (name == to)
            return true;
        const auto object = script.objects.find(name);
        if (object == script.objects.end() || !seen.insert(name).second)
            continue;
        for (const glib::Word* inner : objects_named_in(script, object->second))
            pending.emplace_back(inner->text);
    }
    return false;
}

void name_object(SceneBuilder& builder, std::size_t block) {
    Script& script = builder.script;
    glib::Command& begin = script.statements[block].command;
    const glib::Word& name = begin.words[0];
    if (const auto [entry, added] = script.objects.try_emplace(name.text, block);
        !added && !begin.has_error) {
        builder.report_redefinition("an object", name, script.statements[entry->second].command.where);
        return;
    }
    std::set<std::string_view> seen;
    for (const glib::Word* inner : objects_named_in(script, block)) {
        if (!script.objects.contains(inner->text))
            script.forward_references.insert(inner->text);
        const bool is_itself = inner->text == name.text;
        if (!is_itself && !(script.forward_references.contains(name.text) &&
                            leads_to(script, inner->text, name.text, seen)))
            continue;
        builder.diagnostics.error("recursive-object"_code, inner->where,
                                  fmt::format("the object '{}' names itself{}, so it would never end",
                                              name.text,
                                              is_itself ? "" : fmt::format(" through '{}'", inner->text)));
        begin.has_error = true;
        return;
    }
}

} // namespace

void For(SceneBuilder& builder, const glib::Command& command) {
    open_block(builder.script, command);
}

void EndFor(SceneBuilder& builder, const glib::Command& command) {
    if (!is_in_loop(builder.script)) {
        builder.diagnostics.error("unmatched-command"_code, command.where, "this EndFor has no For",
                                  {removal(command.extent)});
        return;
    }
    const std::size_t loop = close_block(builder.script);
    if (builder.script.open.empty())
        run_loop(builder, loop);
}

void ObjectBegin(SceneBuilder& builder, const glib::Command& command) {
    Script& script = builder.script;
    open_block(script, command);
    if (script.open.size() == 1)
        return;
    const glib::Command& outer = script.statements[script.open[0]].command;
    builder.diagnostics.add(
        {.message = fmt::format("an object can't begin inside the {} of line {}; move it above that",
                                outer.spec->name, outer.where.line()),
         .where = command.where,
         .code = "misplaced-command"_code,
         .related = {{outer.where, "the outer block starts here"}}});
    script.statements.back().command.has_error = true;
}

void ObjectEnd(SceneBuilder& builder, const glib::Command& command) {
    Script& script = builder.script;
    const auto is_object = [&](std::size_t block) {
        return script.statements[block].command.spec->name != "For";
    };
    if (std::none_of(script.open.rbegin(), script.open.rend(), is_object)) {
        builder.diagnostics.error("unmatched-command"_code, command.where,
                                  "this ObjectEnd has no ObjectBegin", {removal(command.extent)});
        return;
    }
    while (is_in_loop(script))
        builder.diagnostics.error("unmatched-command"_code,
                                  script.statements[close_block(script)].command.where,
                                  "this For has no EndFor", {line_insertion_above(command.where, "EndFor")});
    name_object(builder, close_block(script));
}

void ObjectInstance(SceneBuilder& builder, const glib::Command& command) {
    run_instance(builder, command);
}

void Instances(SceneBuilder& builder, const glib::Command& command) {
    const auto count = builder.whole_number(command, 0, 0, limits::instances);
    if (count == 0 && !command.has_expressions())
        builder.diagnostics.warning("bad-argument"_code, command.numbers[0].where,
                                    "with Instances 0, the shapes that follow are not drawn");
    builder.state.instances = count.value_or(1);
}

} // namespace glibview::scene::commands
