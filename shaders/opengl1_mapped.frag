#version 330 compatibility
// The default fragment shader for a model with materials, in a scene that names no shaders.

uniform sampler2D uDiffuseMap;

void main() { gl_FragColor = gl_Color * texture(uDiffuseMap, gl_TexCoord[0].st); }
