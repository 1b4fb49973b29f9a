#include "rubric/read/rubric_reader.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace glibview::rubric {
namespace {

constexpr double largest_value = 1e9;

/// Reads `uAd = 0.2`, `uAd = true`, `uColor = [1, 0, 0]`, `uAd.times = 0.6` or `uAd.at = 0.5`.
Setting read_setting(const TomlFile& toml, const TomlEntry& entry, std::size_t uniform) {
    Setting setting{uniform};
    if (!entry.value->is_table()) {
        const std::vector<TomlEntry> items = toml.items(entry);
        for (const TomlEntry& item : items) {
            const auto flag = item.value->value_exact<bool>();
            setting.numbers.push_back(flag ? static_cast<double>(*flag)
                                           : toml.number(item, -largest_value, largest_value).value_or(0));
        }
        if (items.empty())
            toml.error(toml.where(*entry.value), "this list has no numbers");
        return setting;
    }
    const std::vector<TomlEntry> parts = toml.entries(entry, "");
    if (parts.size() != 1) {
        toml.error(entry.where,
                   fmt::format("'{0}' needs one of '{0}.times' and '{0}.at', or a value", entry.key));
    } else if (parts[0].key == "times") {
        setting = {uniform,
                   Setting::Kind::factor,
                   {toml.number(parts[0], -largest_value, largest_value).value_or(1)}};
    } else if (parts[0].key == "at") {
        setting = {uniform, Setting::Kind::place, {toml.number(parts[0], 0, 1).value_or(0)}};
    } else {
        toml.unknown_key(parts[0], {"times", "at"});
    }
    return setting;
}

/// Reads one key of a picture or of an alternative. `other_keys` are those that the caller reads itself.
void read_setup_entry(RubricReader& reader, const TomlEntry& entry,
                      const std::vector<std::string>& other_keys, PictureSetup& setup) {
    std::vector<std::string> known;
    for (const RubricUniform& uniform : reader.rubric.uniforms)
        known.push_back(uniform.names.front());
    if (entry.key == "stage") {
        setup.stage = read_stage(reader, entry);
    } else if (entry.key == "texture") {
        setup.texture = read_test_texture(reader, entry);
    } else if (entry.key == "time") {
        setup.seconds = reader.toml.number(entry, 0, largest_value);
    } else if (const auto uniform = std::ranges::find(known, entry.key); uniform != known.end()) {
        setup.settings.push_back(
            read_setting(reader.toml, entry, static_cast<std::size_t>(uniform - known.begin())));
    } else {
        known.insert(known.end(), {"stage", "texture", "time"});
        known.insert(known.end(), other_keys.begin(), other_keys.end());
        reader.toml.unknown_key(
            entry, known,
            fmt::format("if it is a uniform, add the line '{} = []' under [uniforms]", entry.key));
    }
}

RubricPicture read_picture(RubricReader& reader, const TomlEntry& table) {
    const TomlFile& toml = reader.toml;
    RubricPicture picture{table.key};
    for (const TomlEntry& entry : toml.entries(table, table.key + " = { uSize = 0.2 }")) {
        if (entry.key == "like") {
            picture.parent = toml.choice(entry, reader.scope.pictures, "no picture above this one is called");
        } else if (entry.key == "or") {
            for (const TomlEntry& item : toml.items(entry)) {
                PictureSetup& alternative = picture.alternatives.emplace_back();
                for (const TomlEntry& change : toml.entries(item, "or = [{ uSize = 0.1 }, { uSize = 0.4 }]"))
                    read_setup_entry(reader, change, {}, alternative);
            }
        } else {
            read_setup_entry(reader, entry, {"like", "or"}, picture.setup);
        }
    }
    if (!picture.parent && !picture.setup.stage)
        picture.setup.stage = default_stage();
    return picture;
}

} // namespace

void read_pictures(RubricReader& reader, const TomlEntry& table) {
    for (const TomlEntry& entry : reader.toml.entries(table, "[pictures]")) {
        check_is_name(reader, entry);
        reader.rubric.pictures.push_back(read_picture(reader, entry));
        reader.scope.pictures.push_back(entry.key);
    }
}

} // namespace glibview::rubric
