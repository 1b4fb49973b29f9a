#version 330 compatibility
// Copies a ScreenTexture for the next frame to read, clamped as a window's own pixels are.

uniform sampler2D uBuffer;

void main() {
    gl_FragColor = clamp(texelFetch(uBuffer, ivec2(gl_FragCoord.xy), 0), 0., 1.);
}
