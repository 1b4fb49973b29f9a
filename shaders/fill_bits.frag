#version 410 core

uniform uint bits;
out uvec4 result;

void main() { result = uvec4(bits); }
