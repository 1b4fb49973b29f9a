#version 410 core
// The bits of a depth, which WebGL can't read back as it is.

uniform sampler2D depths;
out uvec4 result;

void main() { result = uvec4(floatBitsToUint(texelFetch(depths, ivec2(0), 0).r)); }
