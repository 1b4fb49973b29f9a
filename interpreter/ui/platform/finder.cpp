#include "ui/platform/finder.hpp"

#include "base/text.hpp"
#include "system/environment.hpp"

#include <algorithm>
#include <cstdlib>

std::string glibview::ui::with_package_folders(std::string search_path) {
    if (search_path.empty())
        search_path = "/usr/bin:/bin";
    // Homebrew's on Apple silicon, Homebrew's on Intel, and MacPorts'.
    for (const std::string_view folder : {"/opt/homebrew/bin", "/usr/local/bin", "/opt/local/bin"}) {
        if (std::ranges::count(split(search_path, ":"), folder) == 0)
            search_path.append(":").append(folder);
    }
    return search_path;
}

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

void complete_search_path() {
    setenv("PATH", with_package_folders(system::environment_variable("PATH")).c_str(), 1);
}

void listen_to_finder(const std::function<void(Path)>& open) {
    open_from_finder = open;
    leave_arguments_alone();
    // GLFW has the application's delegate, and no callback for this.
    class_addMethod(objc_getClass("GLFWApplicationDelegate"), sel_registerName("application:openFile:"),
                    reinterpret_cast<IMP>(application_open_file), "c@:@@");
}

} // namespace glibview::ui

#else

void glibview::ui::complete_search_path() {}

void glibview::ui::listen_to_finder(const std::function<void(Path)>& /*open*/) {}

#endif
