#include "system/batch_file.hpp"

#include "base/text.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

namespace glibview::system {
namespace {

bool is_batch_name(const Path& path) {
    const std::string extension = lower_case_extension(path);
    return extension == ".cmd" || extension == ".bat";
}

} // namespace

std::optional<Path> find_batch_file(std::string_view program, std::string_view search_path) {
    const Path name = to_path(program);
    const std::vector<std::string_view> folders =
        name.has_parent_path() ? std::vector<std::string_view>{""} : split(search_path, ";\"");
    // VS Code has a "code" with no extension too, which is for other shells.
    const std::vector<std::string_view> extensions =
        is_batch_name(name) ? std::vector<std::string_view>{""} : split(".com .exe .bat .cmd", " ");
    for (const std::string_view folder : folders) {
        for (const std::string_view extension : extensions) {
            Path file = to_path(folder) / name;
            file += to_path(extension);
            if (std::error_code ignored; std::filesystem::is_regular_file(file, ignored))
                return is_batch_name(file) ? std::optional(file) : std::nullopt;
        }
    }
    return std::nullopt;
}

Result<ProcessSpec> batch_file_spec(const Path& cmd, const Path& batch_file, ProcessSpec spec) {
    // Quotes make & | < > ^ literal. Nothing makes % literal,
    // since a batch file may expand its arguments again.
    std::vector<std::string>& words = spec.arguments;
    words.at(0) = to_utf8(Path(batch_file).make_preferred());
    for (std::string& word : words) {
        if (word.find_first_of("%\"\r\n") != std::string::npos)
            return Failure{"it is a batch file, which could take a % or a quotation mark in a name for a "
                           "command; rename that file or folder, or name the program's .exe"};
        // A backslash before the closing quote would escape it, for the program that the file runs.
        const std::size_t backslashes = word.size() - (word.find_last_not_of('\\') + 1);
        word = fmt::format(R"("{}{}")", word, std::string(backslashes, '\\'));
    }
    const std::string command = fmt::format(R"("{}")", fmt::join(words, " "));
    // /d skips AutoRun commands, /v:off makes ! literal, and /s removes only the outer quotes.
    spec.arguments = {to_utf8(cmd), "/d", "/v:off", "/s", "/c", command};
    return spec;
}

} // namespace glibview::system
