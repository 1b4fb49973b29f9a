#include "glsl/syntax/conditionals.hpp"

#include <fmt/format.h>

namespace glibview::glsl {

bool ConditionalStack::obey(TokenSpan line) {
    const std::string_view name = line[1].text;
    if (name == "if" || name == "ifdef" || name == "ifndef") {
        groups_.push_back({.directive = line[1], .is_reached = is_active()});
        enter_branch(groups_.back(), line);
        return true;
    }
    if (name != "elif" && name != "else" && name != "endif")
        return false;
    continue_group(line);
    return true;
}

void ConditionalStack::finish(const Source& file) {
    if (groups_.empty())
        return;
    const Token& open = groups_.back().directive;
    const bool ends_line = file->line_text(file->line_count()).empty();
    const std::string endif = fmt::format("{}#endif{}", ends_line ? "" : file->line_end(), file->line_end());
    macros_.fail(open, fmt::format("this #{} has no #endif", open.text),
                 {insertion_before({file, file->text().size()}, endif)});
}

void ConditionalStack::enter_branch(Group& group, TokenSpan line) {
    const std::string_view name = line[1].text;
    group.is_active = false;
    if (!group.is_reached || group.was_taken)
        return;
    if (name == "if" || name == "elif")
        group.is_active = macros_.evaluate(line[1], line.subspan(2));
    else if (line.size() < 3)
        macros_.fail(line[1], fmt::format("#{} needs a name", name));
    else
        group.is_active = macros_.is_defined(line[2].text) == (name == "ifdef");
    group.was_taken = group.is_active;
}

void ConditionalStack::continue_group(TokenSpan line) {
    const std::string_view name = line[1].text;
    if (name == "else" && line.size() > 2 && line[2].text.starts_with("if"))
        macros_.fail(line[2], "the preprocessor writes '#else if' as '#elif'",
                     line[2].text == "if"
                         ? std::vector{replacement(shader_.where(line.subspan(1, 2)), "elif")}
                         : std::vector<Fix>());
    else if (name != "elif" && line.size() > 2)
        shader_.stray_directive_text.push_back(shader_.where(line[2]));
    if (groups_.empty()) {
        macros_.fail(line[1], fmt::format("this #{} has no #if", name));
    } else if (name == "endif") {
        groups_.pop_back();
    } else if (name == "elif") {
        enter_branch(groups_.back(), line);
    } else {
        Group& group = groups_.back();
        group.is_active = group.is_reached && !std::exchange(group.was_taken, true);
    }
}

} // namespace glibview::glsl
