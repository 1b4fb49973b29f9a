#include "language/descriptions/descriptions.hpp"

#include "base/text.hpp"
#include "glib/expression_tokens.hpp"
#include "glib/operations.hpp"
#include "scene/build_scene.hpp"

#include <fmt/format.h>
#include <gtest/gtest.h>

namespace glibview::test {
namespace {

TEST(Descriptions, EveryBuiltInHasASentenceAndNamesForItsParameters) {
    for (const glsl::BuiltIn& variable : glsl::built_in_table().variables)
        EXPECT_NE(language::describe_variable(variable.name), "") << variable.name;
    for (const auto& [name, function] : glsl::built_in_table().functions) {
        const language::FunctionDescription description = language::describe_function(function);
        EXPECT_NE(description.sentence, "") << name;
        std::set<std::size_t> counts{0};
        for (const std::string_view list : split(description.parameters, "|"))
            counts.insert(split(list, " ").size());
        for (const glsl::OverloadPattern& form : function.overload_patterns)
            EXPECT_TRUE(counts.contains(form.parameters.size())) << name;
    }
    for (const glib::Operation& operation : glib::operations())
        EXPECT_EQ(language::describe_expression_name(operation.name).empty(),
                  !glib::starts_name(operation.name))
            << operation.name;
}

TEST(Descriptions, EveryCommandHasASentenceAndTakesTheWordsThatAreOffered) {
    for (const glib::CommandSpec& command : glib::command_table()) {
        EXPECT_NE(language::describe_command(command), "") << command.name;
        const glib::CommandSignature& signature = command.signatures[0];
        for (const std::string& word : signature.size() == 1 ? language::argument_words(command, signature[0])
                                                             : std::vector<std::string>()) {
            Diagnostics diagnostics;
            scene::build_scene(make_source("a.glib", fmt::format("{} {}", command.name, word)), diagnostics);
            EXPECT_FALSE(diagnostics.has_errors()) << to_string(diagnostics);
        }
    }
}

} // namespace
} // namespace glibview::test
