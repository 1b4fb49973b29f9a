#include "cli/explain_command.hpp"

#include "base/code_index.hpp"
#include "base/find_file.hpp"
#include "base/text.hpp"
#include "system/disk.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace glibview::cli {
namespace {

constexpr std::size_t code_page_columns = 79;

/// Breaks a paragraph into lines. The first line starts with `label`, and the others are indented to match.
std::string wrap_paragraph(std::string_view paragraph, std::string_view label = "") {
    std::string text(label);
    std::size_t column = label.size();
    for (const std::string_view word : split(paragraph, " ")) {
        if (column > label.size() && column + 1 + word.size() > code_page_columns) {
            text += '\n' + std::string(label.size(), ' ');
            column = label.size();
        } else if (column > label.size()) {
            text += ' ';
            ++column;
        }
        text += word;
        column += word.size();
    }
    return text + '\n';
}

/// Indents code. Its lines are never wrapped, so that they can be copied.
std::string indent_example(std::string_view code) {
    std::string text;
    for (const char c : code) {
        if (c != '\n' && (text.empty() || text.back() == '\n'))
            text += "    ";
        text += c;
    }
    return text;
}

std::string block_as_text(const CodeEntryBlock& block) {
    using Kind = CodeEntryBlock::Kind;
    switch (block.kind) {
    case Kind::heading: return fmt::format("{}\n{}\n", block.text, std::string(block.text.size(), '-'));
    case Kind::file: return fmt::format("{}:\n\n{}", block.file_name, indent_example(block.text));
    case Kind::command: return indent_example(block.text);
    case Kind::paragraph: break;
    }
    return wrap_paragraph(block.text);
}

std::string entry_as_text(const CodeEntry& entry) {
    std::string text = fmt::format("{}\n{}\n", entry.code, std::string(entry.code.size(), '='));
    for (const CodeEntryBlock& block : entry.blocks)
        text += '\n' + block_as_text(block);
    return text;
}

std::string code_list_as_text() {
    const std::vector<CodeSummary> codes = list_codes();
    std::size_t code_columns = 0;
    for (const CodeSummary& summary : codes)
        code_columns = std::max(code_columns, summary.code.size());

    std::string text = "Every message has a code. To read about one, run: glibview explain CODE\n";
    std::string topic;
    for (const CodeSummary& summary : codes) {
        if (summary.topic != topic)
            text += fmt::format("\n{}\n", summary.topic);
        topic = summary.topic;
        text += wrap_paragraph(summary.meaning, fmt::format("  {:{}}  ", summary.code, code_columns));
    }
    return text;
}

} // namespace

bool is_explain_a_scene(std::span<const std::string> arguments) {
    const auto word = std::ranges::find(arguments, "explain");
    if (word != arguments.begin() || arguments.empty())
        return word != arguments.end();
    if (arguments.size() > 1 &&
        (!arguments[1].starts_with('-') || arguments[1] == "--help" || arguments[1] == "-h"))
        return false;
    return system::disk().list(to_path(*word)) || find_file(system::disk(), *word, Path()).found;
}

ExitCode run_explain(const std::string& typed_code) {
    if (typed_code.empty()) {
        write_text(stdout, code_list_as_text());
        return ExitCode::success;
    }

    std::string code = lower_case(typed_code);
    std::ranges::replace(code, '_', '-');
    if (const auto entry = find_code_entry(code)) {
        write_text(stdout, entry_as_text(*entry));
        return ExitCode::success;
    }

    std::vector<std::string> codes;
    for (CodeSummary& summary : list_codes())
        codes.push_back(std::move(summary.code));
    const std::string suggestion = did_you_mean(code, codes);
    return fail(ExitCode::usage,
                fmt::format("no message has the code '{}'{}", typed_code,
                            suggestion.empty() ? "; to list the codes, run: glibview explain" : suggestion));
}

} // namespace glibview::cli
