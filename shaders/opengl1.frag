#version 330 compatibility
// The default fragment shader, for a scene that names none.

void main() { gl_FragColor = gl_Color; }
