#pragma once

// The index of message codes. Each code has a page in docs/reference/codes, which says what happened and what
// to do, with a wrong and a right example. The pages are built into the program, and are read here into
// blocks of plain text, so the terminal, the window and the web page need no Markdown parser of their own.

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace glibview {

/// One piece of a code's page.
struct CodeEntryBlock {
    enum class Kind {
        heading,   ///< A title, such as "Wrong" or "Right".
        paragraph, ///< Sentences on one line, for the reader to wrap. Inline code is in 'single quotes'.
        file,      ///< The contents of an example's file. Each line ends in a newline.
        command,   ///< What to type in a terminal. Each line ends in a newline.
    };

    Kind kind = Kind::paragraph;
    std::string text;
    std::string file_name; ///< Empty unless `kind` is `file`.

    bool operator==(const CodeEntryBlock&) const = default;
};

/// The page of one code.
struct CodeEntry {
    std::string code;                   ///< The page's title, which is not among the blocks.
    std::vector<CodeEntryBlock> blocks; ///< The first block is a paragraph that says what happened.
};

/// One line of the index.
struct CodeSummary {
    std::string code;
    std::string topic;   ///< The heading that the code is listed under, such as "Uniforms".
    std::string meaning; ///< One short sentence.
};

/// The page of `code`, which must be spelt exactly, as in "unknown-name".
std::optional<CodeEntry> find_code_entry(std::string_view code);

/// Every code, with those of one topic together.
std::vector<CodeSummary> list_codes();

/// Reads a page. It may use "#" for its title, "##" headings, paragraphs with `code` and [links](to.md), and
/// fenced blocks. A block that follows a line such as "`a.frag`:" is that file, and any other is a command.
CodeEntry parse_code_entry(std::string_view markdown);

} // namespace glibview
