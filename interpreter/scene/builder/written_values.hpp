#pragma once

#include "base/diagnostics.hpp"
#include "glib/command.hpp"
#include "scene/parameter.hpp"

// Converts values, as a file writes them, into parameters. Private to scene/.
namespace glibview::scene {

Parameter make_parameter(const glib::Assignment& assignment, Diagnostics& diagnostics);

/// Reads the keyframes of a Keytimes command. Returns nothing after an error.
std::optional<std::vector<Keyframe>> read_keyframes(const glib::Command& command, Diagnostics& diagnostics);

/// The parameter for a uniform that only a Keytimes names: a slider that spans its keys,
/// a colour or a vector.
Parameter keyed_parameter(const glib::Command& command, const std::vector<Keyframe>& keys);

} // namespace glibview::scene
