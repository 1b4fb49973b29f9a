#pragma once

#include <string_view>

namespace glibview::test {

/// A fragment shader that turns from red to green with `uMix`, and takes for ever while that is above
/// `safe`. llvmpipe ends a shader's loops after 65,535 turns, so each turn is dear, and the picture must not
/// be tiny.
constexpr std::string_view endless_shader = R"(#version 330 compatibility
uniform float uMix;
const float safe = -1.;
#define TWICE(step) step step
void main() {
    vec4 sum = gl_FragCoord;
    while (uMix > safe && sum.x != 9.) {
        TWICE(TWICE(TWICE(TWICE(sum = sin(sum.yzwx * 3.);))))
    }
    gl_FragColor = vec4(1. - uMix, uMix, float(sum.x == 9.), 1.);
}
)";

} // namespace glibview::test
