#include "glsl/semantics/attributes.hpp"

#include "base/text.hpp"
#include "glsl/syntax/keywords.hpp"

namespace glibview::glsl {

std::vector<std::string> words_of_name(std::string_view name, std::string_view prefixes) {
    const auto is_upper = [&](std::size_t at) { return name[at] >= 'A' && name[at] <= 'Z'; };
    const auto is_lower = [&](std::size_t at) {
        return at < name.size() && name[at] >= 'a' && name[at] <= 'z';
    };
    std::string spaced;
    for (std::size_t at = 0; at < name.size(); ++at) {
        // The M of "uMVP" and the second one of "MVPMatrix" start words.
        if (is_upper(at) && at > 0 && (is_lower(at - 1) || is_lower(at + 1)))
            spaced += ' ';
        spaced += is_upper(at) || is_lower(at) ? name[at] : ' ';
    }
    std::vector<std::string> words;
    for (const std::string_view word : split(spaced, " "))
        words.push_back(lower_case(word));
    if (words.size() > 1 && is_one_of(words.front(), prefixes))
        words.erase(words.begin());
    return words;
}

} // namespace glibview::glsl
