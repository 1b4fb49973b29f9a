#include "tuning/unsaved_values.hpp"

#include "system/environment.hpp"
#include "system/saving.hpp"
#include "tuning/merge_values.hpp"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include <algorithm>

namespace glibview::tuning {
namespace {

using StoredJson = nlohmann::ordered_json;

constexpr int stored_version = 1;
constexpr std::array<std::string_view, 5> form_names{"number", "slider", "checkbox", "color", "list"};

StoredJson uniform_json(const TunedUniform& uniform, const scene::Value& value) {
    const FileValue& written = uniform.file_value;
    StoredJson saves = StoredJson::array();
    for (const SavedValue& save : uniform.saves)
        saves.push_back({{"numbers", save.numbers}, {"value", save.value}});
    return {{"value", value},
            {"form", written.form ? form_names[static_cast<std::size_t>(*written.form)] : "none"},
            {"numbers", written.numbers},
            {"min", written.min},
            {"max", written.max},
            {"components", written.components},
            {"saves", saves}};
}

TunedUniform parse_uniform(const StoredJson& json) {
    TunedUniform uniform{.value = json.at("value").get<scene::Value>(),
                         .file_value = {std::nullopt, json.at("numbers").get<scene::Value>(),
                                        json.at("min").get<double>(), json.at("max").get<double>(),
                                        json.at("components").get<int>()}};
    const auto* form = std::ranges::find(form_names.data(), form_names.data() + form_names.size(),
                                         json.at("form").get<std::string>());
    if (const auto index = form - form_names.data(); index < std::ssize(form_names))
        uniform.file_value.form = static_cast<scene::ValueForm>(index);
    for (const StoredJson& save : json.at("saves"))
        uniform.saves.push_back(
            {save.at("numbers").get<scene::Value>(), save.at("value").get<scene::Value>()});
    return uniform;
}

TunedProgram parse_program(const StoredJson& json) {
    const auto digests = json.at("traits").get<std::array<std::uint64_t, 4>>();
    TunedProgram program{
        .fingerprint = {json.at("name").get<std::string>(), digests[0], digests[1], digests[2], digests[3]},
        .is_removed = json.at("lost").get<bool>()};
    for (const auto& entry : json.at("uniforms").items())
        program.uniforms[entry.key()] = parse_uniform(entry.value());
    return program;
}

} // namespace

std::string unsaved_values_text(const Path& scene, const TunedPrograms& programs) {
    StoredJson list = StoredJson::array();
    bool has_values = false;
    for (const auto& [id, traits, uniforms, is_lost] : programs) {
        StoredJson values = StoredJson::object();
        for (const auto& [name, uniform] : uniforms) {
            if (uniform.value)
                values[name] = uniform_json(uniform, *uniform.value);
        }
        has_values = has_values || !values.empty();
        list.push_back({{"name", traits.name},
                        {"traits", {traits.shaders, traits.values, traits.shapes, traits.transforms}},
                        {"lost", is_lost},
                        {"uniforms", values}});
    }
    const StoredJson all{{"version", stored_version}, {"scene", to_utf8(scene)}, {"programs", list}};
    return has_values ? all.dump(1, ' ', false, StoredJson::error_handler_t::replace) + '\n' : "";
}

Result<TunedPrograms> parse_unsaved_values(std::string_view text) {
    try {
        const StoredJson json = StoredJson::parse(text);
        if (json.at("version").get<int>() > stored_version)
            return Failure{"a later glibview wrote it"};
        TunedPrograms programs;
        for (const StoredJson& program : json.at("programs"))
            programs.push_back(parse_program(program));
        return programs;
    } catch (const StoredJson::exception&) {
        return Failure{"it is damaged"};
    }
}

Path unsaved_values_file(const Path& folder, const Path& scene) {
    return folder / fmt::format("{:016x}.json", stable_hash(to_utf8(system::canonical_path(scene))));
}

UnsavedValues::UnsavedValues(const Path& folder, const Path& scene)
    : scene_(system::canonical_path(scene)),
      file_(folder.empty() ? Path() : unsaved_values_file(folder, scene)) {}

Result<TunedPrograms> UnsavedValues::restore() {
    const auto text = file_.empty() ? std::string() : system::load_state_text(file_);
    if (!text)
        return text.failure();
    if (text->empty())
        return TunedPrograms();
    auto programs = parse_unsaved_values(*text);
    if (!programs)
        return cannot_read(file_, programs.error());
    restored_ = last_stored_ = *programs;
    last_stored_text_ = *text;
    return programs;
}

Status UnsavedValues::store(const TunedValues& tuned) {
    if (revision_ == tuned.revision() || file_.empty())
        return {};
    const TunedPrograms& now = tuned.to_store();
    const std::string own_text = unsaved_values_text(scene_, now);
    const auto found = system::load_state_text(file_);
    const auto stored = found && !found->empty() ? parse_unsaved_values(*found) : TunedPrograms();
    const bool is_valid = found && stored;
    // With no other window's values to keep, there is no need to match Programs.
    const bool is_only_window = !is_valid || *found == last_stored_text_;
    const std::string text =
        is_only_window ? own_text
                       : unsaved_values_text(scene_, merge_values({restored_, last_stored_, now}, *stored));
    // A file that can't be read is left alone until there is a value to store.
    if (Status written = text == (is_valid ? *found : "") ? Status() : system::save_state_text(file_, text);
        !written)
        return written;
    last_stored_ = now;
    last_stored_text_ = own_text;
    revision_ = tuned.revision();
    return {};
}

} // namespace glibview::tuning
