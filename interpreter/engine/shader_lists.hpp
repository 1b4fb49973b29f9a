#pragma once

#include "engine/requests.hpp"

namespace glibview::engine {

/// The answer to ListVariables.
std::vector<ShaderVariable> variables_on(const load::LoadedScene& loaded, debug::Inspector& inspector,
                                         const debug::Surface& surface);

/// The answer to ListShaders.
std::vector<RewrittenText> rewritten_texts(const load::LoadedScene& loaded);

} // namespace glibview::engine
