#include "archive/zip.hpp"
#include "base/limits.hpp"
#include "base/memory_files.hpp"
#include "base/unrooted_files.hpp"
#include "language/lsp/server.hpp"
#include "load/sceneless/openable_files.hpp"
#include "protocol/messages.hpp"

namespace glibview::protocol::tool {
namespace {

void write_all(const std::vector<PackedFile>& list, MemoryFiles& files) {
    for (const PackedFile& file : list)
        files.write(to_path(file.path), file.bytes.bytes);
}

Reply reply_to(const Zip& request) {
    MemoryFiles files;
    write_all(request.files, files);
    auto zip = archive::write_zip(files);
    return zip ? Reply(Zipped{{std::move(*zip)}}) : Refused{zip.error()};
}

Reply reply_to(const Unzip& request) {
    const auto files = archive::read_zip(request.zip.bytes);
    if (!files)
        return Refused{files.error()};
    Unzipped unzipped;
    for (const std::string& name : archive::zip_names(**files)) {
        auto contents = read_file(**files, to_path(name), limits::zip_bytes);
        if (!contents)
            return Refused{contents.error()};
        unzipped.files.push_back({name, {std::move(*contents)}});
    }
    return unzipped;
}

Reply reply_to(const FindCodeEntry& request) {
    const std::optional<CodeEntry> entry = find_code_entry(request.code);
    return entry ? Reply(CodeEntryFound{*entry})
                 : Refused{"there is no explanation of '" + request.code + "'"};
}

Reply reply_to(const FindScenes& request) {
    MemoryFiles files;
    write_all(request.files, files);
    ScenesFound found;
    for (const load::OpenableFile& file : load::openable_files_below(files, "/"))
        found.paths.push_back(file.path);
    return found;
}

Reply reply_to(const ServeLanguage& request) {
    struct Service {
        MemoryFiles files;
        UnrootedFiles unrooted{files};
        system::LoggedFiles logged{unrooted};
        language::lsp::Server server{logged, {}};
    };
    static std::unique_ptr<Service> service;
    if (request.is_first || !service)
        service = std::make_unique<Service>();
    for (const std::string& path : request.removed)
        service->files.remove(to_path(path));
    write_all(request.written, service->files);
    return LanguageServed{service->server.handle_all(request.messages), service->logged.take_new_lookups()};
}

} // namespace

Reply answer(const Request& request) {
    try {
        return std::visit([](const auto& specific) { return reply_to(specific); }, request);
    } catch (const std::bad_alloc&) {
        return Refused{"there is not enough memory"};
    }
}

} // namespace glibview::protocol::tool
