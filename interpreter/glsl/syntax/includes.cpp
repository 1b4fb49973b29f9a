#include "glsl/syntax/includes.hpp"

#include "base/limits.hpp"
#include "glsl/syntax/tokenizer.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace glibview::glsl {

IncludedFile& IncludeTracker::add_file(const Source& source) {
    const auto [entry, is_new] = files_.try_emplace(source->path().lexically_normal());
    if (is_new) {
        Tokenized read = tokenize(source->text(), size_of(shader_.files), limits::shader_tokens + 1,
                                  *shader_.synthesized_text);
        shader_.files.push_back(source);
        bytes_read_ += source->text().size();
        entry->second = {source, std::move(read.tokens)};
        for (const Index offset : read.continued_comments)
            shader_.continued_comments.push_back({source, offset, 1});
    }
    return entry->second;
}

void IncludeTracker::count_towards_limit(const Token& at, std::size_t tokens) {
    tokens_read_ += tokens;
    if (tokens_read_ > limits::shader_tokens || bytes_read_ > limits::text_file_bytes)
        macros_.give_up(at, fmt::format("the shader is longer than {} tokens or {} MB", limits::shader_tokens,
                                        limits::text_file_bytes / limits::megabyte));
}

void IncludeTracker::include(TokenSpan line, int depth, const FileReader& read_file) {
    const TokenSpan operands = line.subspan(2);
    const std::string operand = joined_line(operands);
    const bool is_quoted = operands.size() == 1 && operands[0].kind == tok::quoted;
    if (!is_quoted && !(operand.starts_with('<') && operand.ends_with('>'))) {
        const bool is_bare = !operand.empty() && operand.find_first_of("\"'<> ") == std::string::npos;
        macros_.fail(line[1], "#include needs a file's name in quotes",
                     is_bare ? std::vector{replacement(shader_.where(operands), '"' + operand + '"')}
                             : std::vector<Fix>());
        return;
    }
    const auto source = read_include_(operand.substr(1, operand.size() - 2), shader_.files[line[0].file]);
    if (!source) {
        macros_.fail(line[2], source.error());
        // The search for a missing file is slow, so it counts as an inclusion.
        if (++inclusions_ > limits::shader_includes)
            macros_.give_up(line[2], source.error());
        return;
    }
    IncludedFile& file = add_file(*source);
    shader_.includes.push_back({shader_.where(operands), file.source});
    if (file.is_once || is_still_idle(file, line[2]))
        return;
    if (depth >= limits::include_depth)
        refuse_deep_include(line[2], file);
    else if (++inclusions_ > limits::shader_includes)
        macros_.give_up(line[2], fmt::format("more than {} files are included", limits::shader_includes));
    else
        read_included(file, read_file);
}

/// Libraries include their guarded files thousands of times, so only an inclusion that has an effect counts
/// towards the limit.
void IncludeTracker::read_included(IncludedFile& file, const FileReader& read_file) {
    const std::size_t first_consulted = macros_.consulted.size();
    file.idle_while.reset();
    if (read_file(file))
        return;
    --inclusions_;
    auto& definitions = file.idle_while.emplace();
    for (const std::string_view name : std::span(macros_.consulted).subspan(first_consulted))
        definitions.emplace(name, macros_.definition_of(name));
}

bool IncludeTracker::is_still_idle(const IncludedFile& file, const Token& at) {
    if (!file.idle_while)
        return false;
    count_towards_limit(at, file.idle_while->size());
    return std::ranges::all_of(*file.idle_while, [&](const auto& entry) {
        macros_.consulted.push_back(entry.first);
        return macros_.definition_of(entry.first) == entry.second;
    });
}

/// A cycle of includes is an error only at the depth limit, since an include guard may end it sooner.
void IncludeTracker::refuse_deep_include(const Token& at, const IncludedFile& file) {
    if (file.readings_under_way == 0)
        macros_.give_up(at, fmt::format("includes are nested more than {} deep", limits::include_depth));
    else
        macros_.give_up(
            at,
            fmt::format("'{}' includes itself, directly or through other files; start it with '#pragma once'",
                        to_utf8(file.source->path().filename())),
            {line_insertion_above({file.source}, "#pragma once")});
}

} // namespace glibview::glsl
