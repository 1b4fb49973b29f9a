// The entry point in a browser. Emscripten compiles the same layers as on a desktop to WebAssembly, and the
// panels are drawn on a canvas with WebGL 2. A page has no disk, no other processes and no main loop of its
// own. So the TypeScript in page/ writes the scene's files into the program's memory, the browser's events
// drive each frame (PageWindow), and results go back through callbacks (HostNotifier). This file exports the
// functions of `Program` in page/program.d.ts.

#include "archive/zip.hpp"
#include "base/code_index.hpp"
#include "base/limits.hpp"
#include "system/environment.hpp"
#include "system/page_web.hpp"
#include "web/page_window.hpp"

#include <emscripten/bind.h>

namespace glibview::web {
namespace {

/// The window is never deleted, since the page's listeners point into it.
PageWindow* page_window = nullptr;

std::string start(const val& canvas, const val& host, const std::string& mode, const val& time) {
    if (page_window != nullptr)
        return "glibview has been started already";
    auto context = render::WebGlContext::create(canvas);
    if (!context)
        return context.error();
    (*context)->leave();
    system::page_host() = host;
    const ui::Chrome chrome = mode == "embed"      ? ui::Chrome::none
                              : mode == "exported" ? ui::Chrome::viewer
                                                   : ui::Chrome::full;
    const bool has_time = time.isNumber() && std::isfinite(time.as<double>());
    page_window = new PageWindow(canvas, std::move(*context), chrome,
                                 has_time ? std::optional(time.as<double>()) : std::nullopt);
    return "";
}

void stop() {
    if (page_window != nullptr)
        page_window->stop();
}

void write_page_file(const std::string& path, const val& bytes) {
    system::page_files().write(to_path(path), system::from_js_bytes(bytes));
    if (page_window != nullptr)
        page_window->on_files_changed();
}

void remove_page_file(const std::string& path) {
    system::page_files().remove(to_path(path));
    if (page_window != nullptr)
        page_window->on_files_changed();
}

std::string open_page_scene(const std::string& path, const std::string& state) {
    if (page_window == nullptr)
        return "glibview has not been started";
    auto manifest = state.empty() ? pack::ExportManifest() : pack::parse_manifest(state);
    if (!manifest)
        return manifest.error();
    // The page may have unpacked the zip anywhere.
    const Path home_in_zip = system::absolute_path(manifest->scene).parent_path();
    manifest->scene = path.empty() ? Path() : system::absolute_path(to_path(path));
    for (Path& folder : manifest->assets)
        folder = system::absolute_path(manifest->scene.parent_path() /
                                       system::absolute_path(folder).lexically_relative(home_in_zip));
    page_window->open(std::move(*manifest), !state.empty());
    return "";
}

void drop_page_model(const std::string& path) {
    if (page_window != nullptr)
        page_window->drop(to_path(path));
}

template <class Make>
val outcome_of(Make make) {
    val outcome = val::object();
    try {
        if (const Result<val> made = make())
            outcome.set("value", *made);
        else
            outcome.set("error", made.error());
    } catch (const std::bad_alloc&) {
        outcome.set("error", "there is not enough memory");
    }
    return outcome;
}

Result<val> unzipped(const val& bytes) {
    const auto files = archive::read_zip(system::from_js_bytes(bytes));
    if (!files)
        return files.failure();
    val list = val::array();
    for (const std::string& name : archive::zip_names(**files)) {
        const auto contents = read_file(**files, to_path(name), limits::zip_bytes);
        if (!contents)
            return contents.failure();
        val file = val::object();
        file.set("path", name);
        file.set("bytes", system::to_js_bytes(*contents));
        list.call<void>("push", file);
    }
    return list;
}

Result<val> zipped(const val& list) {
    MemoryFiles files;
    for (const val& file : emscripten::vecFromJSArray<val>(list))
        files.write(to_path(file["path"].as<std::string>()), system::from_js_bytes(file["bytes"]));
    const auto zip = archive::write_zip(files);
    if (!zip)
        return zip.failure();
    return system::to_js_bytes(*zip);
}

const char* block_kind_name(CodeEntryBlock::Kind kind) {
    switch (kind) {
    case CodeEntryBlock::Kind::heading: return "heading";
    case CodeEntryBlock::Kind::file: return "file";
    case CodeEntryBlock::Kind::command: return "command";
    case CodeEntryBlock::Kind::paragraph: break;
    }
    return "paragraph";
}

Result<val> code_entry_blocks(const std::string& code) {
    const std::optional<CodeEntry> entry = find_code_entry(code);
    if (!entry)
        return Failure{"there is no explanation of '" + code + "'"};
    val blocks = val::array();
    for (const CodeEntryBlock& block : entry->blocks) {
        val object = val::object();
        object.set("kind", std::string(block_kind_name(block.kind)));
        object.set("text", block.text);
        object.set("fileName", block.file_name);
        blocks.call<void>("push", object);
    }
    return blocks;
}

} // namespace

EMSCRIPTEN_BINDINGS(program) {
    using emscripten::function;
    function("start", start);
    function("stop", stop);
    function("writeFile", write_page_file);
    function("removeFile", remove_page_file);
    function("dropModel", drop_page_model);
    function("openScene", open_page_scene);
    function(
        "unzip", +[](const val& bytes) { return outcome_of([&] { return unzipped(bytes); }); });
    function(
        "zip", +[](const val& list) { return outcome_of([&] { return zipped(list); }); });
    function(
        "findCodeEntry",
        +[](const std::string& code) { return outcome_of([&] { return code_entry_blocks(code); }); });
}

} // namespace glibview::web
