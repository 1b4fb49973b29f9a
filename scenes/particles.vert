#version 430 compatibility

// The shape only counts the points: their places come from the buffer.

struct Star {
    vec4 position;
    vec4 velocity;
};
layout(std430, binding = 0) readonly buffer Stars { Star stars[]; };

uniform float uBrightness;
uniform vec2 u_resolution;

out vec4 vColor;

void main() {
    vec4 star = stars[gl_VertexID].position;
    vec3 color = mix(vec3(1., .55, .25), vec3(.25, .45, 1.), smoothstep(1.1, 1.6, star.w));
    vColor = vec4(uBrightness * color * u_resolution.y * u_resolution.y * 12e-8, 1.);
    gl_Position = gl_ModelViewProjectionMatrix * vec4(star.xyz, 1.);
}
