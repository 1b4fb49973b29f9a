#include "glib/expression_tokens.hpp"
#include "rubric/read/rubric_reader.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace glibview::rubric {
namespace {

void add_uniform_names(const TomlFile& toml, const TomlEntry& list, std::vector<std::string>& names) {
    for (const TomlEntry& item : toml.items(list)) {
        const auto name = toml.text(item);
        if (name && name->find_first_of(" ,") != std::string::npos)
            toml.error(item.where, R"(each name needs its own quotes, as in ["uA", "uWidth"])");
        else if (name)
            names.push_back(*name);
    }
}

void read_uniforms(RubricReader& reader, const TomlEntry& table) {
    const TomlFile& toml = reader.toml;
    for (const TomlEntry& entry : toml.entries(table, "[uniforms]")) {
        RubricUniform& uniform = reader.rubric.uniforms.emplace_back(RubricUniform{{entry.key}});
        if (!entry.value->is_table()) {
            add_uniform_names(toml, entry, uniform.names);
            continue;
        }
        for (const TomlEntry& part : toml.entries(entry, "")) {
            if (part.key == "names")
                add_uniform_names(toml, part, uniform.names);
            else if (part.key == "optional")
                uniform.is_optional = toml.boolean(part).value_or(false);
            else
                toml.unknown_key(part, {"names", "optional"});
        }
    }
}

/// Reads `circle = [x, y, radius]` or `box = [left, bottom, right, top]`.
void read_region_shape(const TomlFile& toml, const TomlEntry& entry, Region& region) {
    region.is_round = entry.key == "circle";
    const std::vector<TomlEntry> items = toml.items(entry);
    const char* form = region.is_round ? "[x, y, radius], with a radius above 0"
                                       : "[left, bottom, right, top], with some room between the sides";
    glm::vec4 numbers{0};
    for (int i = 0; i < std::ssize(items) && i < 4; ++i) {
        const auto number = toml.number(items[i], 0, 1);
        if (!number)
            return;
        numbers[i] = static_cast<float>(*number);
    }
    const glm::vec2 first(numbers);
    region.half_size =
        region.is_round ? glm::vec2(numbers.z) : (glm::vec2(numbers.z, numbers.w) - first) / 2.F;
    region.centre = region.is_round ? first : first + region.half_size;
    if (items.size() != (region.is_round ? 3 : 4) || region.half_size.x <= 0 || region.half_size.y <= 0)
        toml.error(toml.where(*entry.value), fmt::format("a {} is {}", entry.key, form));
}

void read_regions(RubricReader& reader, const TomlEntry& table) {
    constexpr std::string_view example = " = { circle = [0.5, 0.5, 0.1] }";
    const TomlFile& toml = reader.toml;
    for (const TomlEntry& entry : toml.entries(table, "[regions]")) {
        check_is_name(reader, entry);
        Region& region = reader.scope.regions[entry.key];
        int shapes = 0;
        for (const TomlEntry& part : toml.entries(entry, entry.key + std::string(example))) {
            shapes += part.key == "outside" ? 0 : 1;
            if (part.key == "circle" || part.key == "box")
                read_region_shape(toml, part, region);
            else if (part.key == "outside")
                region.is_inverted = toml.boolean(part).value_or(false);
            else
                toml.unknown_key(part, {"circle", "box", "outside"});
        }
        if (entry.value->is_table() && shapes != 1)
            toml.error(entry.where,
                       fmt::format("a region is one circle or one box, as in: {}{}", entry.key, example));
    }
}

void read_top_level(RubricReader& reader) {
    constexpr double smallest_side = 16;
    constexpr double largest_side = 1024;
    // Each part comes after those that it can refer to, wherever it is written.
    const std::vector<std::string> keys{"title",   "size",     "unrelated",    "uniforms",
                                        "regions", "pictures", "side_by_side", "criterion"};
    const TomlFile& toml = reader.toml;
    std::vector<TomlEntry> entries = toml.entries();
    std::ranges::stable_sort(entries, {},
                             [&](const TomlEntry& entry) { return std::ranges::find(keys, entry.key); });
    // Everything that refers to a misspelt table would be an error too.
    if (!entries.empty() && std::ranges::count(keys, entries.back().key) == 0)
        return toml.unknown_key(entries.back(), keys);

    for (const TomlEntry& entry : entries) {
        if (entry.key == "title")
            reader.rubric.title = toml.text(entry).value_or("");
        else if (entry.key == "size")
            reader.rubric.picture_side_pixels =
                static_cast<int>(toml.number(entry, smallest_side, largest_side).value_or(0));
        else if (entry.key == "unrelated")
            add_uniform_names(toml, entry, reader.rubric.unrelated_uniforms);
        else if (entry.key == "uniforms")
            read_uniforms(reader, entry);
        else if (entry.key == "regions")
            read_regions(reader, entry);
        else if (entry.key == "pictures")
            read_pictures(reader, entry);
        else if (entry.key == "side_by_side")
            reader.rubric.overview_picture =
                toml.choice(entry, reader.scope.pictures, "[pictures] has no picture").value_or(0);
        else
            std::ranges::for_each(toml.items(entry),
                                  [&](const TomlEntry& item) { read_criterion(reader, item); });
    }
    if (reader.rubric.criteria.empty() && !toml.diagnostics().has_errors())
        toml.error({toml.source()},
                   "this rubric has no criteria; each one starts with the line [[criterion]]");
}

} // namespace

void check_is_name(const RubricReader& reader, const TomlEntry& entry) {
    if (!glib::is_name(entry.key))
        reader.toml.error(entry.where,
                          fmt::format("a condition can't use the name '{}'; a name has only letters, "
                                      "digits and '_', and doesn't start with a digit",
                                      entry.key));
}

std::shared_ptr<const Rubric> read_rubric(const Files& files, const Path& path, std::span<const Path> assets,
                                          Diagnostics& diagnostics) {
    const auto source = read_source(files, path);
    if (!source) {
        diagnostics.error("unreadable-file"_code, {make_source(path, "")}, source.error());
        return nullptr;
    }
    Diagnostics found;
    const TomlFile toml(*source, found);
    RubricReader reader{files, assets, toml, {.title = std::string(default_title), .path = path}};
    read_top_level(reader);
    diagnostics.append(found);
    return found.has_errors() ? nullptr : std::make_shared<Rubric>(std::move(reader.rubric));
}

} // namespace glibview::rubric
