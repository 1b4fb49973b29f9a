#version 430

layout(local_size_x = 64) in;

// One step of a sixtieth of a second, for one star.

struct Star {
    vec4 position; // w is 0 until it is born, and then its heat
    vec4 velocity;
};
layout(std430, binding = 0) buffer Stars { Star stars[]; };

uniform float uGravity;

const float speed = .25; // of an orbit, which in a galaxy is the same at any distance

vec4 hash(uint number) {
    uvec4 bits = (4u * number + uvec4(1u, 2u, 3u, 4u)) * 2654435761u;
    bits = (bits ^ (bits >> 15u)) * 2246822519u;
    bits = (bits ^ (bits >> 13u)) * 3266489917u;
    return vec4(bits >> 8u) / 16777216.;
}

// On one of two spiral arms, give or take.
Star born(uint number) {
    vec4 chance = hash(number), more = hash(~number);
    float radius = -.2 * log((1. - chance.x) * (1. - more.x));
    float angle = 3.1416 * float(number % 2u) - 3.6 * log(radius + .12);
    float spread = (.07 + .1 * radius) * (.4 - log(1. - hash(number + 1000000u).x));
    vec3 stray = spread * (chance.yzw - more.yzw) * vec3(1., .4, 1.);
    vec3 position = radius * vec3(cos(angle), 0., sin(angle)) + stray;
    vec3 along = normalize(cross(position, vec3(0., 1., 0.)));
    return Star(vec4(position, 1. + radius), vec4(speed * along, 0.));
}

void main() {
    uint number = gl_GlobalInvocationID.x;
    Star star = stars[number].position.w == 0. ? born(number) : stars[number];
    vec3 place = star.position.xyz;
    star.velocity.xyz -= uGravity * speed * speed * place / (dot(place, place) + .001) / 60.;
    star.position.xyz += star.velocity.xyz / 60.;
    stars[number] = star;
}
