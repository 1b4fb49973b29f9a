// The entry point in a browser. Emscripten compiles the same layers as on a desktop to WebAssembly, up to
// app/. A page has no disk, no other processes and no main loop of its own. So the TypeScript in page/ writes
// the scene's files into the program's memory, calls it for each frame, and shows its view models as HTML.
// All that they say to each other is in protocol/. This file exports the functions of `Program` in
// page/program.d.ts.

#include "render/gl/webgl_web.hpp"
#include "web/page_program.hpp"

#include <emscripten/bind.h>

namespace glibview::web {
namespace {

using emscripten::val;

std::optional<PageProgram> page_program;

val view_of(std::string& bytes) {
    return val(emscripten::typed_memory_view(bytes.size(), reinterpret_cast<std::uint8_t*>(bytes.data())));
}

protocol::Packet from_js(const val& packet) {
    protocol::Packet made{packet["text"].as<std::string>()};
    for (const val& array : emscripten::vecFromJSArray<val>(packet["attachments"]))
        view_of(made.attachments.emplace_back(array["length"].as<std::size_t>(), '\0'))
            .call<void>("set", array);
    return made;
}

val to_js(protocol::Packet packet) {
    val attachments = val::array();
    for (std::string& bytes : packet.attachments)
        attachments.call<void>("push", view_of(bytes).call<val>("slice"));
    val made = val::object();
    made.set("text", packet.text);
    made.set("attachments", attachments);
    return made;
}

val to_js(Report report) {
    val made = val::object();
    if (report.packet)
        made.set("packet", to_js(std::move(*report.packet)));
    made.set("hasWork", report.has_work);
    made.set("secondsToFrame", report.seconds_to_frame);
    made.set("hasDrawn", report.has_drawn);
    return made;
}

/// A message that can't be read is a fault of the page's own code.
template <class Message>
Message value_or_throw(Result<Message> message) {
    if (!message)
        val::global("TypeError").new_(message.error()).throw_();
    return std::move(*message);
}

void receive(const val& packet) {
    const protocol::input::Input input = value_or_throw(protocol::decode_input(from_js(packet)));
    if (page_program)
        page_program->receive(input);
    else
        page_program.emplace(std::get<protocol::input::Start>(input));
}

val answer(const val& packet) {
    return to_js(protocol::encode(
        protocol::tool::answer(value_or_throw(protocol::decode_tool_request(from_js(packet))))));
}

} // namespace

EMSCRIPTEN_BINDINGS(program) {
    using emscripten::function;
    function("start", render::adopt_webgl_context);
    function("receive", receive);
    function(
        "work", +[] { return to_js(page_program.value().work()); });
    function(
        "drawFrame", +[] { return to_js(page_program.value().draw_frame()); });
    function("answer", answer);
}

} // namespace glibview::web
