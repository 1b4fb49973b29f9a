#version 410 core
// Shows a texture of any kind.

uniform int kind; // Which of the five samplers below to show, from 0.
uniform sampler1D line;
uniform sampler2D picture;
uniform sampler3D volume;
uniform samplerCube cube;
uniform isampler2D integers; // Shown from black at 0 to white at 255.
uniform int channel; // -1 for red, green and blue.
uniform float slice;

in vec2 st;
out vec4 color;

// Unfolds a cube map into a cross: -X, +Z, +X and -Z from left to right, +Y above +Z, and -Y below.
vec4 unfolded() {
    vec2 grid = st * vec2(4., 3.);
    ivec2 cell = ivec2(grid);
    vec2 p = 2. * fract(grid) - 1.;
    vec3 around[4] = vec3[](vec3(-1., p.y, p.x), vec3(p, 1.), vec3(1., p.y, -p.x), vec3(-p.x, p.y, -1.));
    if (cell.y == 1)
        return textureLod(cube, around[cell.x], 0.);
    if (cell.x == 1)
        return textureLod(cube, cell.y == 2 ? vec3(p.x, 1., -p.y) : vec3(p.x, -1., p.y), 0.);
    return vec4(.1);
}

void main() {
    vec4 texel = kind == 0   ? texture(line, st.s)
                 : kind == 1 ? texture(picture, st)
                 : kind == 2 ? texture(volume, vec3(st, slice))
                 : kind == 3 ? unfolded()
                             : vec4(float(texture(integers, st).r) / 255.);
    color = vec4(channel < 0 ? texel.rgb : vec3(texel[channel]), 1.);
}
