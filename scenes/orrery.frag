#version 330 compatibility

// Lit by the sun, which stands at the world's origin; or, with uGlow, shining by itself.

uniform mat4 uViewMatrix;
uniform float uGlow;

in vec3 vModel;
in vec3 vPosition;
in vec3 vNormal;
in vec3 vColor;

void main() {
    vec3 sun = uViewMatrix[3].xyz;
    vec3 normal = normalize(vNormal);
    float bands = .88 + .12 * sin(14. * vModel.y + sin(5. * vModel.x));
    float light = .2 + smoothstep(-.25, .7, dot(normal, normalize(sun - vPosition)));
    vec3 glowing = uGlow * vColor * (1. + .9 * pow(abs(normal.z), 3.));
    gl_FragColor = vec4(uGlow > 0. ? glowing : vColor * bands * light, 1.);
}
