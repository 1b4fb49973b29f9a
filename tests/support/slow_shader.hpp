#pragma once

#include <string_view>

namespace glibview::test {

/// A fragment shader that turns from red to green with `uMix`, and takes many minutes while that is above
/// `safe`. Its loop stays within every budget, so each iteration is dear, and the picture must not be tiny.
constexpr std::string_view slow_shader = R"(#version 330 compatibility
uniform float uMix;
const float safe = -1.;
#define TWICE(step) step step
void main() {
    vec4 sum = gl_FragCoord;
    for (int i = 0; i < 60000 && uMix > safe; i++) {
        TWICE(TWICE(TWICE(TWICE(sum = sin(sum.yzwx * 3.);))))
    }
    gl_FragColor = vec4(1. - uMix, uMix, float(sum.x == 9.), 1.);
}
)";

} // namespace glibview::test
