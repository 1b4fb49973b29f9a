#version 330 compatibility

// Adds the glow, and brings any brightness down to between 0 and 1, as film does.

uniform sampler2D uSharp;
uniform sampler2D uBlurred;
uniform float uGlow;

in vec2 vST;

void main() {
    vec3 light = texture(uSharp, vST).rgb + uGlow * texture(uBlurred, vST).rgb;
    light += .08 * max(light.r + light.g + light.b - 2., 0.); // the brightest burns white
    gl_FragColor = vec4(1. - exp(-2. * light), 1.);
}
