#pragma once

#include "load/scene_summary.hpp"

#include <span>

namespace glibview::load {

/// Whether "[Program[#n].]name" means this uniform.
bool is_named(const scene::ParameterKey& key, std::string_view name);

/// The controls that "[Program[#n].]name" means, or why there are none.
Result<std::vector<const Control*>> find_controls(const SceneSummary& loaded, std::string_view name);

/// Adds the values that one "[Program[#n].]name=value" gives.
Status apply_setting(const SceneSummary& loaded, std::string_view setting, scene::Values& values);

/// The values that --set's "[Program[#n].]name=value" arguments give.
Result<scene::Values> parse_settings(const SceneSummary& loaded, std::span<const std::string> settings);

/// The values that --set's arguments give, skipping any that parse_settings() would refuse.
scene::Values fitting_settings(const SceneSummary& loaded, std::span<const std::string> settings);

/// The values that --set's arguments would give to Variables of those names. This needs no scene.
scene::Values variable_settings(std::span<const std::string> settings);

} // namespace glibview::load
