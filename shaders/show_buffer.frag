#version 330 compatibility
// Shows a ScreenTexture, opaque, as the last pass of a shader that reads its own picture.

uniform sampler2D uBuffer;

void main() {
    gl_FragColor = vec4(texelFetch(uBuffer, ivec2(gl_FragCoord.xy), 0).rgb, 1.);
}
