#pragma once

#include "engine/requests.hpp"

namespace glibview::engine {

/// The answer to ListVariables.
std::vector<ShaderVariable> variables_on(const LoadedScene& loaded, Inspector& inspector,
                                         const Surface& surface);

/// The answer to ListShaders.
std::vector<RewrittenText> rewritten_texts(const LoadedScene& loaded);

} // namespace glibview::engine
