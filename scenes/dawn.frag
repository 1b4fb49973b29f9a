#version 330 compatibility

// Earth below the horizon, and above it a sky with a low sun.

uniform vec3 uSky;
uniform vec2 u_resolution;

in vec2 vST;

void main() {
    float fromSun = length((vST - vec2(.68, .72)) * u_resolution / u_resolution.y);
    vec3 sky = mix(uSky, vec3(.42, .62, .85), smoothstep(.6, 1.05, vST.t)) + .35 * exp(-9. * fromSun);
    sky += 1. - smoothstep(.028, .034, fromSun);
    gl_FragColor = vec4(mix(vec3(.02, .07, .03), sky, smoothstep(.42, .62, vST.t)), 1.);
}
