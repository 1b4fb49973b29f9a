#version 410 core

uniform uint no_value;
in vec4 value;
in float lack;
out uvec4 result;

void main() { result = lack > .5 ? uvec4(no_value) : floatBitsToUint(value); }
