#include "glsl/shader_cases.hpp"

// What an editor shows for code that is half typed: the mistake itself, and nothing that only follows from
// it.
namespace glibview::test {
namespace {

std::string errors_without_driver(const std::string& text) {
    Diagnostics found;
    report_compile_errors(analyse_fragment(text, found), found);
    std::string errors;
    for (const Diagnostic& diagnostic : found.all()) {
        if (diagnostic.severity == Severity::error)
            errors += fmt::format("{} {}; ", diagnostic.where.line(), diagnostic.code.name);
    }
    return errors;
}

TEST(Recovery, AHalfTypedLineHidesNeitherTheNamesNorTheErrorsBelowIt) {
    for (const std::string line : {"float a =", "float a = sin(", "float a = 1.", "float a = gl_FragCoord.",
                                   "float", "flo", "vec2 v = vec2(1.,", "if (gl_FragCoord.x < ) { discard; }",
                                   "for (int i = 0; i < ; i++) { discard; }", "return 1. +"}) {
        EXPECT_EQ(errors_without_driver("void main() {\n" + line +
                                        "\nfloat below = 1.;\ngl_FragColor = vec4(below);\n"
                                        "gl_FragColor = vec4(misspelt);\n}\n"),
                  "2 syntax-error; 5 unknown-name; ")
            << line;
    }
}

TEST(Recovery, SeparateMistakesAreAllReported) {
    EXPECT_EQ(
        errors_without_driver("uniform float uA\nuniform float uB\nstruct S {\nfloat a\nfloat b;\n};\n"
                              "float f(float x, ) {\nreturn x;\n}\n"
                              "void main() {\ngl_FragColor = vec4(uA, uB, f(1.), 1.);\nint i = 1.5;\n}\n"),
        "1 syntax-error; 2 syntax-error; 4 syntax-error; 7 syntax-error; 12 type-error; ");
}

TEST(Recovery, AMissingBraceIsOneError) {
    EXPECT_EQ(errors_without_driver("float f() {\n  if (true) {\n    return 1.;\n  return 0.;\n}\n"
                                    "void main() {\n  gl_FragColor = vec4(f());\n}\n"),
              "2 syntax-error; ");
}

/// This is not in the tables of cases, because glslang accepts it. Mesa follows the specification.
TEST(WithNoDriver, OnlyAVaryingCanBeFlat) {
    EXPECT_EQ(errors_without_driver(
                  "#version 330 compatibility\nflat float a = 1.;\nvoid main() { gl_FragColor = vec4(a); }"),
              "2 bad-declaration; ");
}

TEST(WithNoDriver, AnArrayMayBeDeclaredAgainWithItsSize) {
    EXPECT_EQ(
        errors_without_driver("void main() { float a[]; float a[2]; a[0] = 1.; gl_FragColor = vec4(a[0]); }"),
        "");
}

TEST(Recovery, WhatAnUnknownExtensionMayBringIsLeftAlone) {
    EXPECT_EQ(
        errors_without_driver("#extension GL_KHR_shader_subgroup_basic : enable\n"
                              "void main() { gl_FragColor = vec4(subgroupElect(), gl_SubgroupSize, 0, 1);\n"
                              "gl_FragColor.a = misspelt; }"),
        "3 unknown-name; ");
}

} // namespace
} // namespace glibview::test
