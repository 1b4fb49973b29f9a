#version 330 compatibility

// A night sky: each cell of a grid has one star, and most are faint. The sun glows in the middle.

uniform vec2 u_resolution;

vec3 hash(vec2 cell) {
    uvec3 bits = (uint(cell.x) * 7919u + uint(cell.y) * 104729u + uvec3(1u, 2u, 3u)) * 2654435761u;
    bits = (bits ^ (bits >> 15u)) * 2246822519u;
    return vec3(bits >> 8u) / 16777216.;
}

void main() {
    vec2 grid = 30. * gl_FragCoord.xy / u_resolution.y;
    vec3 star = hash(floor(grid));
    float light = pow(star.z, 6.) * (1. - smoothstep(0., .07, distance(fract(grid), .1 + .8 * star.xy)));
    float fromSun = distance(gl_FragCoord.xy, .5 * u_resolution) / u_resolution.y;
    vec3 haze = vec3(.1, .09, .22) * exp(-3. * fromSun) + vec3(3., 1.4, .3) * exp(-24. * fromSun);
    gl_FragColor = vec4(vec3(.01, .015, .04) + haze + light, 1.);
}
