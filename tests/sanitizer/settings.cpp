// Linked into each program of a sanitized build, so that what the sanitizers report is glibview's own.

/// The leak checker guesses where a loaded library's thread-local storage lies,
/// and now and then crashes there.
// NOLINTNEXTLINE(*-reserved-identifier,*-identifier-naming,cert-dcl*): the runtime chooses the name.
extern "C" const char* __asan_default_options() {
    return "intercept_tls_get_addr=0";
}

/// A driver's globals point at memory that it never frees. Were it unloaded, all that would seem to leak.
extern "C" int dlclose(void* /*library*/) {
    return 0;
}
