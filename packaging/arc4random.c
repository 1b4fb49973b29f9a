// std::random_device, in a static libstdc++, calls this function, which the C library has only from glibc 2.36.
// With a copy of their own, the packages run on glibc 2.35, which Ubuntu 22.04 has.
#include <stdint.h>
#include <stdlib.h>
#include <sys/random.h>

__attribute__((visibility("hidden"))) uint32_t arc4random(void) {
    uint32_t bits = 0;
    if (getentropy(&bits, sizeof bits) != 0)
        abort();
    return bits;
}
