#pragma once

#include "load/loader.hpp"
#include "support/scratch_folder.hpp"
#include "system/disk.hpp"
#include "tuning/user_overrides.hpp"

#include <fmt/format.h>
#include <gmock/gmock.h>

namespace glibview::test {

/// A scene on the disk, and a user's tuning of it.
struct TunedScene {
    TunedScene() { declare("float"); }

    /// Writes the shader, which uses `u` of that type, and the float `v`.
    void declare(std::string_view type) const {
        folder.write("a.frag", fmt::format("uniform {} u; uniform float v;\n"
                                           "void main() {{ gl_FragColor = vec4(length(u) + v); }}",
                                           type));
    }

    void reload() { tuning.update_scene(load::Loader(system::disk(), {}).load(folder / "a.glib")); }

    void edit(std::string_view text) {
        folder.write("a.glib", text);
        reload();
    }

    /// Loads a scene's text, after a line that names the shader.
    void edit_commands(std::string_view commands) { edit(fmt::format("Fragment a.frag\n{}", commands)); }

    void tune(const scene::ParameterKey& key, double number) {
        tuning.set(key, {number});
        tuning.end_gesture();
    }

    /// What the control shows; NaN if it has no value.
    double shown(const scene::ParameterKey& key) const {
        const auto id = tuning.tuned().id_of(key);
        const scene::Value value =
            id ? tuning.tuned().users_value(*id).value_or(tuning.tuned().files_value(*id)) : scene::Value();
        return value.empty() ? NAN : value[0];
    }

    ScratchFolder folder;
    tuning::UserOverrides tuning;
};

inline const scene::ParameterKey first_u{"P", 1, "u"};
inline const scene::ParameterKey second_u{"P", 2, "u"};

} // namespace glibview::test
