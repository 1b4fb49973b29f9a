#pragma once

#include "base/diagnostics.hpp"
#include "glib/command.hpp"
#include "scene/parameter.hpp"

// Values as a file writes them, made into parameters. Private to scene/.
namespace glibview {

Parameter make_parameter(const glib::Assignment& assignment, Diagnostics& diagnostics);

/// Of a Keytimes command. Nothing, after an error.
std::optional<std::vector<Key>> read_keys(const glib::Command& command, Diagnostics& diagnostics);

/// What Keytimes alone makes of a uniform: a slider that spans its keys, or a colour or a vector.
Parameter keyed_parameter(const glib::Command& command, const std::vector<Key>& keys);

} // namespace glibview
