#version 330 compatibility
// For a scene with no shaders, and a model with its materials.

uniform sampler2D uDiffuseMap;

void main() { gl_FragColor = gl_Color * texture(uDiffuseMap, gl_TexCoord[0].st); }
