#include "system/events_web.hpp"

#include <emscripten/bind.h>

#include <deque>

namespace glibview::system {
namespace {

using emscripten::val;

struct Callback {
    EventHandler handle;

    void call(const val& argument) const { handle(argument); }
};

const val& listeners_controller() {
    static const val controller = val::global("AbortController").new_();
    return controller;
}

std::deque<std::function<void()>> waiting_tasks;

void run_first_task(const val& /*message*/) {
    const std::function<void()> task = std::move(waiting_tasks.front());
    waiting_tasks.pop_front();
    task();
}

const val& task_channel() {
    static const val channel = [] {
        const val made = val::global("MessageChannel").new_();
        listen(made["port1"], "message", run_first_task);
        made["port1"].call<void>("start");
        return made;
    }();
    return channel;
}

} // namespace

EMSCRIPTEN_BINDINGS(events) {
    emscripten::class_<Callback>("Callback").function("call", &Callback::call);
}

val js_function(EventHandler handle) {
    const val callback(Callback{std::move(handle)});
    return callback["call"].call<val>("bind", callback);
}

void listen(const val& target, const char* event, EventHandler handle) {
    val options = val::object();
    options.set("passive", false);
    options.set("signal", listeners_controller()["signal"]);
    target.call<void>("addEventListener", val(event), js_function(std::move(handle)), options);
}

void run_later(std::function<void()> task) {
    waiting_tasks.push_back(std::move(task));
    task_channel()["port2"].call<void>("postMessage", 0);
}

void stop_events() {
    listeners_controller().call<void>("abort");
    task_channel()["port1"].call<void>("close");
}

} // namespace glibview::system
