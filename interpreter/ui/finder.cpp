#include "ui/finder.hpp"

#ifdef __APPLE__

#include "base/objective_c.hpp"

namespace glibview::ui {
namespace {

std::function<void(Path)> open_from_finder;

/// Cocoa would otherwise send the words of the command line as files too.
void leave_arguments_alone() {
    const auto string = [](const char* text) {
        return send_message(objc_getClass("NSString"), "stringWithUTF8String:", text);
    };
    id pool = send_message(objc_getClass("NSAutoreleasePool"), "new");
    send_message<void>(
        send_message(objc_getClass("NSUserDefaults"), "standardUserDefaults"), "registerDefaults:",
        send_message(objc_getClass("NSDictionary"), "dictionaryWithObject:forKey:", string("NO"),
                     string("NSTreatUnknownArgumentsAsOpen")));
    send_message<void>(pool, "drain");
}

BOOL application_open_file(id /*delegate*/, SEL /*selector*/, id /*application*/, id file) {
    if (open_from_finder)
        open_from_finder(to_path(send_message<const char*>(file, "UTF8String")));
    return YES;
}

} // namespace

void listen_to_finder(const std::function<void(Path)>& open) {
    open_from_finder = open;
    leave_arguments_alone();
    // GLFW has the application's delegate, and no callback for this.
    class_addMethod(objc_getClass("GLFWApplicationDelegate"), sel_registerName("application:openFile:"),
                    reinterpret_cast<IMP>(application_open_file), "c@:@@");
}

} // namespace glibview::ui

#else

void glibview::ui::listen_to_finder(const std::function<void(Path)>& /*open*/) {}

#endif
