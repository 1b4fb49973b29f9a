#include "base/silence.hpp"

#include "base/source.hpp"
#include "base/text.hpp"

#include <algorithm>
#include <array>

namespace glibview {
namespace {

bool line_silences(std::string_view line, const Code& code) {
    const std::size_t comment = std::min({line.find("//"), line.find("/*"), line.find('#')});
    if (comment == std::string_view::npos)
        return false;
    const std::string text = lower_case(line.substr(comment));
    // The two bytes above 127 are those of a no-break space, which text from a web page may have.
    const std::vector<std::string_view> words = split(text, " \t/*#:,;.'\"\xC2\xA0");
    constexpr std::array<std::string_view, 2> request{"glibview", "ignore"};
    const auto found = std::search(words.begin(), words.end(), request.begin(), request.end());
    return std::find(found, words.end(), code.name) != words.end();
}

} // namespace

bool is_silenced(const Diagnostic& diagnostic) {
    const Location& where = diagnostic.where;
    if (diagnostic.severity == Severity::error || !where.file)
        return false;
    const int last = where.line() == 0 ? where.file->line_count() : where.end().line();
    for (int line = std::max(where.line(), 1); line <= last; ++line) {
        if (line_silences(where.file->line_text(line), diagnostic.code))
            return true;
    }
    return false;
}

} // namespace glibview
