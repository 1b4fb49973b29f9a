#version 410 core
// One triangle that covers the viewport.

out vec2 st;

void main() {
    st = 2. * vec2(gl_VertexID & 1, gl_VertexID >> 1);
    gl_Position = vec4(2. * st - 1., 0., 1.);
}
