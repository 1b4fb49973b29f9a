#version 410 core
// Writes the bits of a depth as a colour, since WebGL has no readback of depths.

uniform sampler2D depths;
out uvec4 result;

void main() { result = uvec4(floatBitsToUint(texelFetch(depths, ivec2(0), 0).r)); }
