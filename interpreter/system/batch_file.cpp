#include "system/batch_file.hpp"

#include "base/text.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

namespace glibview {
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

Result<Invocation> batch_invocation(const Path& cmd, const Path& batch_file, Invocation invocation) {
    // Each word goes in a variable, since cmd.exe doesn't look for % in what it has substituted, and between
    // quotes, where & | < > ^ are plain.
    invocation.arguments.at(0) = to_utf8(Path(batch_file).make_preferred());
    std::vector<std::string> words;
    for (const std::string& argument : invocation.arguments) {
        if (argument.find_first_of("\"\r\n") != std::string::npos)
            return Failure{"a batch file can't be given a quotation mark or a line end"};
        const std::string variable = fmt::format("GLIBVIEW_WORD_{}", words.size());
        // A backslash before the closing quote would escape it, for the program that the file goes on to run.
        const std::size_t backslashes = argument.size() - (argument.find_last_not_of('\\') + 1);
        invocation.environment[variable] = argument + std::string(backslashes, '\\');
        words.push_back(argument.empty() ? R"("")" : fmt::format(R"("%{}%")", variable));
    }
    // No AutoRun commands; ! is plain; only the outer quotes are removed.
    invocation.arguments = {to_utf8(cmd), "/d", "/v:off",
                            "/s",         "/c", fmt::format(R"("{}")", fmt::join(words, " "))};
    return invocation;
}

} // namespace glibview
