#pragma once

#include "engine/requests.hpp"

namespace glibview::engine {

std::vector<ShaderVariable> variables_on(const LoadedScene& loaded, Inspector& inspector,
                                         const Surface& surface);

std::vector<RewrittenText> rewritten_texts(const LoadedScene& loaded);

} // namespace glibview::engine
