#version 330 compatibility
// Shows the form of whatever the other stages make, and needs no output of theirs.

uniform vec2 u_resolution;

void main() {
    float depth = 1. / gl_FragCoord.w;
    vec3 point = depth * vec3((gl_FragCoord.xy - .5 * u_resolution) / u_resolution.y, -1.);
    vec3 normal = cross(dFdx(point), dFdy(point));
    float facing = length(normal) > 0. ? abs(dot(normalize(normal), vec3(.3, .42, .86))) : 1.;
    gl_FragColor = vec4(vec3(1., .6, .25) * (.25 + .75 * facing), 1.);
}
