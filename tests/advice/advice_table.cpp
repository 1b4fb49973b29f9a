#include "advice/advice_table.hpp"

#include "base/source.hpp"
#include "base/text.hpp"
#include "support/scratch_folder.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cctype>
#include <set>
#include <sstream>

namespace glibview::test {
namespace {

/// The odd pieces are those between backticks.
std::vector<std::string> split_at_backticks(const std::string& text) {
    std::vector<std::string> pieces(1);
    for (const char c : text) {
        if (c == '`')
            pieces.emplace_back();
        else
            pieces.back() += c;
    }
    if (pieces.size() % 2 == 0)
        throw std::invalid_argument("a backtick has no partner in: " + text);
    return pieces;
}

std::string with_bytes(std::string text) {
    for (std::size_t at = text.find("\\x"); at != std::string::npos; at = text.find("\\x", at + 1))
        text.replace(at, 4, 1, static_cast<char>(std::stoi(text.substr(at + 2, 2), nullptr, 16)));
    return text;
}

/// `choose` takes the two sides of an edit.
template <class Choose>
Attempt make_attempt(const AdviceCase& advice, Choose choose) {
    Attempt attempt;
    for (const auto& [name, marked] : advice.parts) {
        if (name != "command" && name.find('.') == std::string::npos)
            continue;
        const auto pieces =
            split_at_backticks(name == "a.glib" ? marked + "\n" + advice.part("camera") : marked);
        std::string text;
        for (std::size_t i = 0; i < pieces.size(); ++i) {
            const std::size_t arrow = pieces[i].find("=>");
            if (i % 2 == 1 && arrow == std::string::npos)
                throw std::invalid_argument("an edit has no arrow: " + pieces[i]);
            text += i % 2 == 0 ? pieces[i] : choose(pieces[i].substr(0, arrow), pieces[i].substr(arrow + 2));
        }
        (name == "command" ? attempt.command : attempt.files[name]) = with_bytes(text);
    }
    return attempt;
}

std::string with_blanks_filled(std::string_view pattern, const std::string& where) {
    std::map<std::string_view, std::string_view> blanks;
    for (const std::string_view line : split(where, "\n"))
        blanks[line.substr(0, line.find(" = "))] = line.substr(line.find(" = ") + 3);
    std::string text;
    while (!pattern.empty()) {
        const auto ends_word = [](unsigned char c) { return std::isalnum(c) == 0; };
        const auto letters =
            static_cast<std::size_t>(std::ranges::find_if(pattern, ends_word) - pattern.begin());
        const auto word =
            pattern.substr(0, pattern.starts_with("...") ? 3 : std::max<std::size_t>(letters, 1));
        text += blanks.contains(word) ? blanks.at(word) : word;
        pattern.remove_prefix(word.size());
    }
    return text;
}

/// The texts to type, cut from the messages themselves.
Result<std::vector<std::string>> advised_texts(const AdviceCase& advice,
                                               const std::vector<std::string>& messages) {
    const std::string says = advice.part("says");
    const std::vector<std::string_view> lines = split(says, "\n");
    const Failure mismatch{
        fmt::format("the table says\n{}\nbut the messages are\n{}", says, fmt::join(messages, "\n"))};
    if (lines.empty() || lines.size() != messages.size())
        return mismatch;
    std::vector<std::string> texts;
    for (std::size_t line = 0; line < lines.size(); ++line) {
        const auto pieces = split_at_backticks(std::string(lines[line]));
        std::size_t at = messages[line].find(fmt::format("{}", fmt::join(pieces, "")));
        if (at == std::string::npos)
            return mismatch;
        for (std::size_t i = 0; i < pieces.size(); at += pieces[i++].size()) {
            if (i % 2 == 1)
                texts.push_back(
                    with_blanks_filled(messages[line].substr(at, pieces[i].size()), advice.part("where")));
        }
    }
    return texts;
}

} // namespace

std::string AdviceCase::part(const std::string& key) const {
    return parts.contains(key) ? parts.at(key) : "";
}

bool AdviceCase::has_manual_edits() const {
    return std::ranges::any_of(parts, [](const auto& entry) {
        return entry.first != "says" && entry.second.find('`') != std::string::npos;
    });
}

std::vector<AdviceCase> read_advice_table(const Path& table) {
    std::vector<AdviceCase> cases(1); // The first holds the parts that all share.
    std::string comment;
    std::string* part = &comment;
    bool is_first_line = true;
    std::istringstream lines(contents_of(table));
    for (std::string line; std::getline(lines, line);) {
        if (line.starts_with("== ")) {
            cases.push_back({line.substr(3), cases.front().parts});
            part = &comment;
        } else if (line.starts_with("-- ")) {
            part = &(cases.back().parts[line.substr(3)] = "");
            is_first_line = true;
        } else {
            *part += (std::exchange(is_first_line, false) ? "" : "\n") + line;
        }
    }
    cases.erase(cases.begin());

    const std::set<std::string> known{"says",   "fix",     "where",   "shows",
                                      "camera", "command", "picture", "prints"};
    for (const AdviceCase& advice : cases) {
        for (const auto& [name, text] : advice.parts) {
            if (name.find('.') == std::string::npos && !known.contains(name))
                throw std::invalid_argument(fmt::format("'{}' has the unknown part '{}'", advice.name, name));
        }
    }
    return cases;
}

Attempt faulty_attempt(const AdviceCase& advice) {
    return make_attempt(advice, [](std::string faulty, const std::string& /*corrected*/) { return faulty; });
}

Result<Attempt> manually_edited_attempt(const AdviceCase& advice, const std::vector<std::string>& messages) {
    const auto texts = advised_texts(advice, messages);
    if (!texts)
        return texts.failure();
    std::set<std::size_t> typed;
    Attempt attempt = make_attempt(advice, [&](const std::string& /*faulty*/, std::string corrected) {
        for (std::size_t i = 0; i < texts->size(); ++i) {
            const std::string mark = fmt::format("${}", i + 1);
            if (corrected.find(mark) != std::string::npos)
                typed.insert(i);
            corrected = replaced(std::move(corrected), mark, (*texts)[i]);
        }
        return corrected;
    });
    if (typed.size() != texts->size())
        return Failure{"no edit types one of the texts between backticks"};
    return attempt;
}

Result<Attempt> fixed_attempt(const AdviceCase& advice, const std::vector<std::string>& messages,
                              const std::vector<Diagnostic>& diagnostics, const Path& folder) {
    if (const auto texts = advised_texts(advice, messages); !texts)
        return texts.failure();
    const std::size_t number = advice.part("fix").empty() ? 1 : std::stoul(advice.part("fix"));
    std::vector<TextEdit> edits;
    // Two diagnostics with one cause may have the same edit, which a user would make once.
    std::set<std::tuple<Path, std::size_t, std::string>> seen;
    for (const Diagnostic& diagnostic : diagnostics) {
        if (diagnostic.fixes.size() < number)
            return Failure{fmt::format("there is no fix {} for: {}", number, diagnostic.message)};
        for (const TextEdit& edit : diagnostic.fixes[number - 1].edits) {
            if (seen.emplace(edit.where.file->path(), edit.where.offset, edit.text).second)
                edits.push_back(edit);
        }
    }
    Attempt attempt = faulty_attempt(advice);
    for (auto& [name, text] : attempt.files)
        text = edited_text(SourceFile(folder / to_path(name), text), edits);
    return attempt;
}

std::string replaced(std::string text, std::string_view from, std::string_view to) {
    for (std::size_t at = text.find(from); at != std::string::npos; at = text.find(from, at + to.size()))
        text.replace(at, from.size(), to);
    return text;
}

} // namespace glibview::test
