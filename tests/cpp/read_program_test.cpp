#include "cpp/program.hpp"

#include "support/messages.hpp"

#include <gmock/gmock.h>

#include <algorithm>

namespace glibview::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

cpp::Program read_text(const std::string& text, const std::map<std::string, std::string>& headers = {}) {
    return cpp::read_program(make_source("sample.cpp", text), [&](std::string_view name,
                                                                  const Source& /*from*/) {
        const auto found = headers.find(std::string(name));
        return found == headers.end() ? Result<Source>(Failure()) : make_source(found->first, found->second);
    });
}

/// A program with these globals, whose display function runs `body` and then draws a sphere.
std::string program_with(const std::string& globals, const std::string& body) {
    return "GLSLProgram P;\n" + globals + "\nvoid Draw() { P.Use();\n" + body +
           "\nOsuSphere(1., 8, 8); }\n"
           "int main(int argc, char *argv[]) { P.Create((char *)\"a.vert\", \"a.frag\"); "
           "glutDisplayFunc(Draw); }";
}

/// The number that `body` leaves in x.
cpp::Number x_after(const std::string& globals, const std::string& body) {
    const cpp::Program program =
        read_text(program_with(globals, "float x; " + body + "\nP.SetUniformVariable(\"u\", x);"));
    return program.draws.at(0).inputs->uniforms.at(0).components.at(0);
}

struct ConstantCase {
    const char* globals;
    const char* body;
    double value;
};

TEST(CppReader, WorksOutConstants) {
    const std::vector<ConstantCase> cases{
        {"", "x = 7 / 2 + 7.f / 2;", 6.5},
        {"", "x = (int)2.9 + static_cast<int>(1.5) + int(.5) + 0x10 + 'a' + 1e1f;", 126},
        {"#define A 2\n#define SQ(v) ((v) * (v))", "x = SQ(A + 1);", 9},
        {"#ifdef NO\nconst int A = 1;\n#elif 1 && !defined(NO)\nconst int A = 2;\n#else\nconst int A = "
         "3;\n#endif",
         "x = A;", 2},
        {"#define LOG(...) printf(__VA_ARGS__)\n#define A 4", "LOG(\"%d\", 1); x = A;", 4},
        {"", "x = 1; // x = 2;\n/* x = 3; */ puts(\"\\\"/*\"); char c = '\"'; x += 1;", 2},
        {"enum E { A, B = 5, C }; enum class M { on, off };", "x = C + (int)M::off;", 7},
        {"const GLfloat T[][2] = {{1, 2}, {3, 4}};",
         "const float *p = &T[1][0]; x = p[1] + *p + sizeof(T) / sizeof(T[0]);", 9},
        {"struct L { float a, b = 2; void f() {} }; L l = {1}; typedef L M;",
         "M m = l; M *p = &m; p->a += 4; x = m.a * m.b + l.a;", 11},
        {"void add(float &to, float by = 2) { to += by; } void set(float *p) { *p = 1; }",
         "set(&x); add(x); add(x, 4);", 7},
        {"", "x = 0; for (int i = 0; i < 9; i++) { if (i == 1) continue; if (i > 3) break; x += i; }", 5},
        {"", "x = 0; do x++; while (x < 3); while (x < 5) ++x;", 5},
        {"int mode = 1;",
         "x = 0; switch (mode) { case 0: x = 9; case 1: x += 1; case 2: x += 2; break; default: x = 9; }", 3},
        {"", "auto clamp = [](float v, float top) -> float { return v > top ? top : v; }; x = clamp(5, 2);",
         2},
        {"", "glm::vec3 v(1, 2, 3); float scale = 2; x = (v * scale).y + v[2];", 7},
        {"std::vector<float> v = {1, 2};", "x = v[1] + v.size();", 4},
        {"namespace n { float sample = 3, in = 1; }\nusing namespace std;",
         "x = n::sample + fabsf(-in) + std::max(1, 2);", 6},
        {"", "x = 1; { float x = 2; } for (auto &a : list) a.go(); @ nonsense $; x += 1;", 2},
    };
    for (const auto& [globals, body, value] : cases) {
        const cpp::Number x = x_after(globals, body);
        EXPECT_TRUE(x.is_constant()) << body;
        EXPECT_EQ(x.value, value) << body;
    }
}

TEST(CppReader, NeverTakesAnUnknownValueForAConstant) {
    for (const char* body :
         {"x = rand();", "x = 1; if (rand()) x = 2;", "x = 1; scanf(\"%f\", &x);", "x = 1; x = 2 @ 3;",
          "x = 1 / 0;", "x = 0; while (more()) x++;", "float a[2] = {1, 2}; a[rand()] = 3; x = a[0];",
          "float a[2] = {}; x = a[2];", "x = 0; for (;;) x++;"})
        EXPECT_FALSE(x_after("", body).is_known) << body;
    EXPECT_FALSE(x_after("float f(int n) { return n * f(n - 1); }", "x = f(3);").is_known);
}

TEST(CppReader, MapsKeytimesToRealSeconds) {
    const cpp::Number x = x_after("Keytimes K;", "K.Init(); K.AddTimeValue(1., 4.); K.AddTimeValue(0., 2.);"
                                                 "int ms = glutGet(GLUT_ELAPSED_TIME) % 8000;"
                                                 "x = K.GetValue((float)ms / 8000.f);");
    ASSERT_TRUE(x.formula && x.formula->curve);
    EXPECT_EQ(x.value, 2);
    EXPECT_DOUBLE_EQ(x.formula->curve->period_seconds, 8);
    EXPECT_DOUBLE_EQ(x.formula->curve->keys.back().seconds, 8);
}

TEST(CppReader, ReadsTheProgramsOwnHeadersAndTheirSources) {
    const cpp::Program program =
        read_text(program_with("#include \"glew.h\"\n#include \"mine.h\"\n#include \"gone.h\"",
                               "P.SetUniformVariable(\"u\", twice(SIZE));"),
                  {{"glew.h", "#define twice(x) 0"},
                   {"mine.h", "#include \"mine.h\"\n#define SIZE 3\nfloat twice(float);"},
                   {"mine.cpp", "float twice(float v) { return 2 * v; }"}});
    EXPECT_EQ(program.draws.at(0).inputs->uniforms.at(0).components.at(0).value, 6);
}

TEST(CppReader, ADisplayListIsDrawnWithTheStateOfItsCall) {
    const cpp::Program program = read_text(R"(
        GLSLProgram *P; GLuint L;
        void Axes() { glBegin(GL_LINES); glVertex3f(0, 0, 0); glVertex3f(1, 0, 0); glEnd(); }
        void InitGraphics() { P = new GLSLProgram(); P->Create("a.vert", "a.frag"); }
        void InitLists() { L = glGenLists(1); glNewList(L, GL_COMPILE); glScalef(2, 2, 2); LoadObjFile("a.obj"); glEndList(); }
        void Display() {
            glLoadIdentity(); Axes(); P->Use();
            glPushMatrix(); glTranslatef(1, 0, 0); glRotatef(0, 0, 1, 0); glCallList(L); glPopMatrix();
            glCallList(L);
            P->SetUniformVariable("uLate", 1);
            P->Use(0); glutSolidCube(1);
        })");
    ASSERT_EQ(program.draws.size(), 2U);
    EXPECT_EQ(std::get<scene::FileName>(program.draws[0].shape).name, "a.obj");
    EXPECT_EQ(program.draws[0].matrix.size(), 2U);
    EXPECT_EQ(program.draws[1].matrix.size(), 1U);
    EXPECT_EQ(program.draws[0].inputs->uniforms.at(0).name, "uLate");
    EXPECT_EQ(messages(program.notes), "11:24: note: this shape is drawn without shaders, so it is left out");
}

TEST(CppReader, FindsTheFilesOfACubeMap) {
    const cpp::Program program = read_text(program_with(
        R"(char *Faces[6] = {"d\\0.bmp", "1.bmp", "2.bmp", "3.bmp", "4.bmp", "5" ".bmp"}; GLuint Cube;)",
        "glGenTextures(1, &Cube); glActiveTexture(GL_TEXTURE1 + 4); glBindTexture(GL_TEXTURE_CUBE_MAP, Cube);"
        "for (int i = 0; i < 6; i++) { int w; unsigned char *t = BmpToTexture(Faces[i], &w, &w); if (t == "
        "NULL) return;"
        "glTexImage2D(GL_TEXTURE_CUBE_MAP_POSITIVE_X + i, 0, 3, w, w, 0, GL_RGB, GL_UNSIGNED_BYTE, t); "
        "delete[] t; }"));
    std::vector<std::string> names;
    for (const scene::FileName& file :
         program.draws.at(0).inputs->textures.at({5, scene::TextureKind::cube}).files)
        names.push_back(file.name);
    EXPECT_THAT(names, ElementsAre("d\\0.bmp", "1.bmp", "2.bmp", "3.bmp", "4.bmp", "5.bmp"));
}

TEST(CppReader, EndsOnTextThatIsMeantToExhaustIt) {
    const auto repeated = [](std::string_view part, int count) {
        std::string text;
        for (int i = 0; i < count; ++i)
            text += part;
        return text;
    };
    for (const std::string& body :
         {"x = " + repeated("(", 3000) + "1" + repeated(")", 3000) + ";",
          repeated("{", 3000) + repeated("}", 3000), "x = 1" + repeated("+1", 3000) + ";",
          "x = " + repeated("!", 3000) + "1;", repeated("if (1) ", 3000) + ";",
          "x = a" + repeated("[0].b", 3000) + ";", repeated("struct A {", 300) + repeated("};", 300),
          std::string("float big[9999][9999][9999]; big[1][1][1] = 1;"),
          std::string("x = glutGet(GLUT_ELAPSED_TIME); for (int i = 0; i < 999; i++) x = x * x + x;"),
          std::string("std::string s = \"a\"; for (int i = 0; i < 99; i++) s = s + s;"),
          std::string("auto a = {1}; for (int i = 0; i < 99; i++) a = {a, a};"),
          std::string("glNewList(1, 0); glCallList(1); glEndList(); glCallList(1);")})
        EXPECT_EQ(read_text(program_with("", "float x; " + body)).draws.size(), 1U) << body.substr(0, 40);
}

TEST(CppReader, NotesALoopThatItCannotFinish) {
    EXPECT_THAT(messages(read_text(program_with("", "while (more()) OsuTorus(1, 2, 8, 8);")).notes),
                HasSubstr("4:1: note: glibview can't follow this loop to its end"));
}

} // namespace
} // namespace glibview::test
