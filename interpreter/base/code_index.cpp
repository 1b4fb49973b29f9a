#include "base/code_index.hpp"

#include "base/embedded.hpp"
#include "base/text.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

namespace glibview {
namespace {

constexpr std::string_view index_page_name = "README";

std::string_view embedded_code_page(std::string_view name) {
    return embedded_file(fmt::format("docs/reference/codes/{}.md", name));
}

/// Removes the first line from `text`, and returns it without its line ending.
std::string_view take_markdown_line(std::string_view& text) {
    const std::string_view line = text.substr(0, text.find('\n'));
    text.remove_prefix(std::min(line.size() + 1, text.size()));
    return line.ends_with('\r') ? line.substr(0, line.size() - 1) : line;
}

/// Removes a fenced block's lines and its closing fence from `text`, and returns those lines.
std::string take_fenced_block(std::string_view& text) {
    std::string block;
    while (!text.empty()) {
        const std::string_view line = take_markdown_line(text);
        if (line == "```")
            break;
        block.append(line).push_back('\n');
    }
    return block;
}

/// Puts inline code in single quotes, as messages do, and keeps only the words of a link.
std::string without_inline_markdown(std::string_view markdown) {
    std::string text;
    bool is_in_code = false;
    for (std::size_t i = 0; i < markdown.size(); ++i) {
        if (markdown[i] == '`') {
            is_in_code = !is_in_code;
            text += '\'';
        } else if (!is_in_code && markdown.substr(i).starts_with("](")) {
            i = std::min(markdown.find(')', i), markdown.size());
        } else if (is_in_code || markdown[i] != '[') {
            text += markdown[i];
        }
    }
    return text;
}

/// Whether the line is only a file's name, as in "`a.frag`:".
bool is_file_caption(std::string_view line) {
    return line.starts_with('`') && line.ends_with("`:") && line.find('`', 1) == line.size() - 2;
}

} // namespace

CodeEntry parse_code_entry(std::string_view markdown) {
    using Kind = CodeEntryBlock::Kind;
    CodeEntry entry;
    std::string file_name;
    while (!markdown.empty()) {
        const std::string_view line = take_markdown_line(markdown);
        if (line.starts_with("# ")) {
            entry.code = line.substr(2);
        } else if (line.starts_with("## ")) {
            entry.blocks.push_back({Kind::heading, without_inline_markdown(line.substr(3))});
        } else if (line.starts_with("```")) {
            const Kind kind = file_name.empty() ? Kind::command : Kind::file;
            entry.blocks.push_back({kind, take_fenced_block(markdown), std::exchange(file_name, {})});
        } else if (is_file_caption(line)) {
            file_name = line.substr(1, line.size() - 3);
        } else if (!line.empty()) {
            std::string paragraph(line);
            for (auto next = take_markdown_line(markdown); !next.empty(); next = take_markdown_line(markdown))
                paragraph.append(" ").append(next);
            entry.blocks.push_back({Kind::paragraph, without_inline_markdown(paragraph)});
        }
    }
    return entry;
}

std::optional<CodeEntry> find_code_entry(std::string_view code) {
    const std::string_view page = embedded_code_page(code);
    if (page.empty() || code == index_page_name)
        return std::nullopt;
    return parse_code_entry(page);
}

std::vector<CodeSummary> list_codes() {
    std::vector<CodeSummary> codes;
    std::string topic;
    for (const std::string_view line : split(embedded_code_page(index_page_name), "\r\n")) {
        if (line.starts_with("## "))
            topic = line.substr(3);
        // A row of the index is "| [code](code.md) | Its meaning. |".
        if (const auto cells = split(line, "|"); line.starts_with("| [") && cells.size() == 2)
            codes.push_back({without_inline_markdown(trimmed(cells[0])), topic,
                             without_inline_markdown(trimmed(cells[1]))});
    }
    return codes;
}

} // namespace glibview
