#pragma once

#include "rubric/condition.hpp"
#include "rubric/read/toml_file.hpp"

namespace glibview::rubric {

/// The state of one read_rubric() in progress. Private to read/. A part with an error is still added under
/// its name, so that the parts that refer to it give no second error.
struct RubricReader {
    const Files& files;
    std::span<const Path> assets;
    const TomlFile& toml;
    Rubric rubric;
    ConditionScope scope;
    std::map<Path, Source> stages; ///< Each stage file that has been read.
};

/// Reports a key that can't be written in a condition or a shader.
void check_is_name(const RubricReader& reader, const TomlEntry& entry);

void read_pictures(RubricReader& reader, const TomlEntry& table);
void read_criterion(RubricReader& reader, const TomlEntry& table);

/// The stage of a picture that names none.
Source default_stage();
/// Reads the stage that a picture names: a built-in one, or a .glib. It is null for the student's own scene.
std::optional<Source> read_stage(RubricReader& reader, const TomlEntry& entry);
std::optional<scene::FileName> read_test_texture(RubricReader& reader, const TomlEntry& entry);

} // namespace glibview::rubric
