// Drives an Assessment as a page does: on one thread, and without waiting.

#include "base/memory_files.hpp"
#include "engine/client/local_engine.hpp"
#include "rubric/assess/assessment.hpp"
#include "support/scratch_folder.hpp"

#include <fmt/format.h>
#include <gmock/gmock.h>

namespace glibview::rubric::assessment_test {
namespace {

using testing::HasSubstr;

const std::string level_rubric = R"toml(size = 16
unrelated = "uKa"
[uniforms]
uLevel = ["uAmount"]
[pictures]
low = { uLevel = 0.25 }
high = { like = "low", uLevel.times = 2 }
[[criterion]]
name = "Doubles"
points = 10
require = "near(red(high) / red(low), 2, 0.1)"
review_if = "red(high) > 3 * red(low)"
hint = "Use it for red."
)toml";

std::string shader(const std::string& uniforms, const std::string& red) {
    return uniforms + "\nvoid main() { gl_FragColor = vec4(" + red + ", .5, .5, 1.); }\n";
}

std::string replaced(std::string text, std::string_view from, std::string_view to) {
    return text.replace(text.find(from), from.size(), to);
}

class Assessing : public testing::Test {
protected:
    std::shared_ptr<const Rubric> read(const std::string& text) {
        files.write("rubric.toml", text);
        Diagnostics diagnostics;
        auto rubric = read_rubric(files, "rubric.toml", {}, diagnostics);
        if (!rubric)
            throw std::runtime_error(to_string(diagnostics));
        return rubric;
    }

    Score finish(Assessment& assessment) {
        while (!assessment.poll(engine)) {
            for (const auto& task : std::exchange(tasks, {}))
                task();
        }
        return assessment.score();
    }

    Score assess(const std::string& rubric, const std::string& scene) {
        files.write("work/a.glib", scene);
        Assessment assessment(read(rubric), {.path = "work/a.glib", .bypass_cache = true});
        return finish(assessment);
    }

    /// The first criterion's score, for one fragment shader. `rest` follows the Program's name.
    CriterionScore judge(const std::string& fragment, const std::string& rest = "",
                         const std::string& rubric = level_rubric) {
        files.write("work/a.frag", fragment);
        return assess(rubric,
                      "LookAt 0 0 3 0 0 0 0 1 0\nFragment a.frag\nProgram P " + rest + "\nSphere 1 8 8\n")
            .criteria.front();
    }

    /// The outcome of one condition about the picture `p`.
    Outcome outcome_of(const std::string& picture, const std::string& condition, const std::string& fragment,
                       const std::string& rest = "") {
        return judge(fragment, rest,
                     fmt::format(
                         "size = 16\n[uniforms]\nuLevel = []\n[pictures]\np = {}\n[[criterion]]\nname = 'A'\n"
                         "points = 1\nrequire = '{}'\n",
                         picture, condition))
            .outcome;
    }

    MemoryFiles files;
    std::vector<std::function<void()>> tasks;
    engine::LocalEngine engine{files, [] {},
                               [this](std::function<void()> task) { tasks.push_back(std::move(task)); }};
};

TEST_F(Assessing, PassesFailsOrIsBorderline) {
    const CriterionScore right = judge(shader("uniform float u_amount;", "u_amount"), "u_amount <0 1 1>");
    EXPECT_EQ(right.outcome, Outcome::pass) << right.message;
    ASSERT_EQ(right.pictures.size(), 2);
    EXPECT_EQ(right.pictures[1].settings, "u_amount = 0.5");

    const CriterionScore wrong = judge(shader("uniform float uLevel;", "1. - uLevel"));
    EXPECT_EQ(wrong.outcome, Outcome::fail);
    EXPECT_EQ(wrong.points, 0);
    EXPECT_THAT(wrong.message, HasSubstr("red(low) is 0.749. Use it for red."));

    const CriterionScore unsure = judge(shader("uniform float uLevel;", "uLevel * uLevel"));
    EXPECT_EQ(unsure.outcome, Outcome::review);
    EXPECT_EQ(unsure.points, 10);
}

TEST_F(Assessing, AMissingUniformIsForReviewOnlyIfAnotherCouldBeIt) {
    const CriterionScore renamed = judge(shader("uniform float uMine;", "uMine"), "uMine 1");
    EXPECT_EQ(renamed.outcome, Outcome::review);
    EXPECT_THAT(renamed.message, HasSubstr("'uMine'"));
    EXPECT_EQ(judge(shader("uniform vec2 uLevel;", "uLevel.x"), "uLevel [1 1]").outcome, Outcome::review);
    EXPECT_EQ(judge(shader("uniform float uKa;", "uKa"), "uKa 1").outcome, Outcome::fail);
}

TEST_F(Assessing, OnlyACertainErrorLosesPoints) {
    EXPECT_EQ(judge(shader("uniform float uLevel;", "?????")).outcome, Outcome::fail);
    EXPECT_EQ(judge(shader("uniform float uLevel;", "oops")).outcome, Outcome::fail);
    EXPECT_EQ(assess(level_rubric, "Fragment lost.frag\nProgram P\nSphere\n").criteria[0].outcome,
              Outcome::review);
    EXPECT_EQ(judge("uniform float uLevel;\nvoid main() { gl_FragColor = vec4(0., 0., 0., 1.); }").outcome,
              Outcome::review);
    EXPECT_EQ(judge(shader("uniform float uLevel;", "uLevel"), "\nColor ? ? ?").outcome, Outcome::pass);
    EXPECT_EQ(assess(level_rubric, "Sphere\n").criteria[0].outcome, Outcome::fail);
    EXPECT_EQ(judge(shader("uniform float uLevel;", "uLevel"), "\nObj lost.obj").outcome, Outcome::pass);
}

TEST_F(Assessing, TriesCheckboxesAndAlternatives) {
    const CriterionScore boxed =
        judge(shader("uniform float uLevel; uniform bool uOther, uOn;", "uOn && !uOther ? uLevel : 1."),
              "uOther <false> uOn <false>");
    EXPECT_EQ(boxed.outcome, Outcome::pass);
    EXPECT_THAT(boxed.pictures.at(0).settings, HasSubstr("uOn = true"));
    const std::string scaled = shader("uniform float uLevel;", "10. * uLevel");
    EXPECT_EQ(judge(scaled).outcome, Outcome::fail);
    EXPECT_EQ(
        judge(scaled, "", replaced(level_rubric, "0.25 }", "0.25, or = [{ uLevel = 0.025 }] }")).outcome,
        Outcome::pass);
}

TEST_F(Assessing, SettingsUseTheStudentsOwnValueAndRange) {
    const std::string fragment = shader("uniform float uLevel;", "uLevel / 10.");
    const std::string is_right = "near(red(p), 0.4, 0.01)";
    EXPECT_EQ(outcome_of("{ uLevel.at = 0.25 }", is_right, fragment, "uLevel <2 3 10>"), Outcome::pass);
    EXPECT_EQ(outcome_of("{ uLevel.at = 0.25 }", is_right, fragment, "\nKeytimes uLevel 0 10 1 2"),
              Outcome::pass);
    EXPECT_EQ(outcome_of("{ uLevel.at = 0.25 }", is_right, fragment, "uLevel 3"), Outcome::review);
    EXPECT_EQ(outcome_of("{ uLevel.times = 2 }", is_right, fragment, "uLevel $(1 + 1)"), Outcome::pass);
    EXPECT_EQ(outcome_of("{}", is_right, fragment, "\nVariable uLevel <0 4 9>"), Outcome::pass);
    EXPECT_EQ(outcome_of("{ time = 1 }", is_right, fragment, "\nKeytimes uLevel 0 10 1 4"), Outcome::pass);
}

TEST_F(Assessing, AnyGlibIsAStageAndThePipelineCanBeMeasured) {
    files.write(
        "stages/s.glib",
        "Ortho -1 1 -1 1\nLookAt 0 0 3 0 0 0 0 1 0\nColor 0 0 1\nFragment no.frag\nProgram Q\nObj t.obj\n");
    files.write("stages/t.obj", "v -9 -9 0\nv 9 -9 0\nv 0 9 0\nf 1 2 3\n");
    files.write("work/a.vert", "void main() { gl_FrontColor = gl_Color; gl_Position = ftransform(); }");
    const std::string fragment = "void main() {\nvec2 d = vec2(1., 7.);\ngl_FragColor = vec4(d.x);\n}\n";
    EXPECT_EQ(outcome_of("{ stage = 'stages/s.glib' }", "primitives(p) == 1 && visible(p) == 256", fragment),
              Outcome::pass);
    EXPECT_EQ(outcome_of("{}", "blue(p) == 0 && red(p) == 1", "void main() { gl_FragColor = gl_Color; }",
                         "\nColor 1 0 0\nVertex a.vert\nProgram Q"),
              Outcome::pass)
        << "the student keeps their colour";
    EXPECT_EQ(outcome_of("{ stage = 'own' }", "primitives(p) > 50", fragment), Outcome::pass);
    EXPECT_EQ(outcome_of("{}", "probe(p, d.y) == 7", fragment), Outcome::pass);
    EXPECT_EQ(outcome_of("{}", "probe(p, d.x) == 7", fragment), Outcome::fail);
    EXPECT_EQ(outcome_of("{}", "probe(p, other) == 7", fragment), Outcome::review);
}

TEST_F(Assessing, ATestTextureReplacesOneThatIsMissing) {
    const std::string fragment =
        "uniform sampler2D uImage;\nvoid main() { gl_FragColor = texture(uImage, gl_FragCoord.xy / 32.); }";
    const std::string rest = "uImage 5\nTexture2D 5 lost.bmp";
    EXPECT_EQ(outcome_of("{ texture = 'builtin:ramp' }", "near(magnification(p), 2, 0.2)", fragment, rest),
              Outcome::pass);
    EXPECT_EQ(outcome_of("{}", "red(p) < 2", fragment, rest), Outcome::review);
}

TEST_F(Assessing, CodesNeedsAndManualCriteria) {
    const std::string rubric =
        "size = 16\n[[criterion]]\nname = 'Clean'\npoints = 1\nwithout = ['integer-division', 'all-black']\n"
        "[[criterion]]\nname = 'Style'\npoints = 2\nneeds = 'Clean'\n";
    const std::string scene = "LookAt 0 0 3 0 0 0 0 1 0\nFragment a.frag\nProgram P\nSphere 1 8 8\n";
    for (const auto& [fragment, points] :
         std::map<std::string, double>{{shader("", "1."), 3},
                                       {shader("", "1/2"), 0},
                                       {"void main() { gl_FragColor = vec4(vec3(0.), 1.); }", 0},
                                       {shader("", "oops"), 0}}) {
        files.write("work/a.frag", fragment);
        const Score score = assess(rubric, scene);
        EXPECT_EQ(score.points(), points) << fragment;
        EXPECT_EQ(score.awaits_review(), points > 0) << fragment;
    }
}

TEST_F(Assessing, TheBestProgramCountsAndATemplateIsPassedOver) {
    files.write("work/template.frag", shader("uniform float uMine;", "uMine"));
    files.write("work/wrong.frag", shader("uniform float uLevel;", "1. - uLevel"));
    files.write("work/right.frag", shader("uniform float uLevel;", "uLevel"));
    const std::string scene =
        "Fragment template.frag\nProgram Template uMine 1\nSphere\nFragment wrong.frag\nProgram Wrong\n";
    EXPECT_EQ(assess(level_rubric, scene).program, "Wrong");
    EXPECT_EQ(assess(level_rubric, scene + "Fragment right.frag\nProgram Right\n").program, "Right");
}

TEST_F(Assessing, AnEngineThatStopsGivesAReview) {
    files.write("a.frag", shader("uniform float uLevel;", "1. - uLevel"));
    Assessment assessment(read(level_rubric), {.path = "a.frag"});
    EXPECT_FALSE(assessment.poll(engine));
    EXPECT_FALSE(assessment.poll(engine)) << "no answer comes until the page's tasks run";
    EXPECT_EQ(assessment.progress(), 0);
    engine.terminate();
    EXPECT_EQ(finish(assessment).criteria.at(0).outcome, Outcome::review);
    EXPECT_EQ(assessment.progress(), 1);
}

/// Each assignment's blanks in order, first filled in rightly, and then with one answer changed.
struct Assignment {
    std::string name;
    std::vector<std::string> answers;
    std::vector<std::tuple<std::size_t, std::string, double>>
        mistakes; ///< The blank, its answer, and the score.
};

const std::string centre = "(floor(vST / vec2(uAd, uBd)) + .5) * vec2(uAd, uBd)";
const std::string blend = "mix(DOT_COLOR, vColor, smoothstep(1. - uTol, 1.0001 + uTol, d))";
const std::string turn = "mat2(cos(uAngle), sin(uAngle), -sin(uAngle), cos(uAngle))";

const std::vector<Assignment> assignments{
    {"dots",
     {centre, "pow(length(2. * (vST - centre) / vec2(uAd, uBd)), 2.)", blend,
      "max(normalize(vNormal).z, 0.)"},
     {{1, "length(2. * (vST - centre) / min(uAd, uBd))", 30},
      {1, "dot(abs(2. * (vST - centre) / vec2(uAd, uBd)), vec2(1.))", 0},
      {2, "d > 1. ? vColor : " + blend, 40},
      {2, "mix(DOT_COLOR, vColor, smoothstep(1., 1., d))", 40},
      {2, "mix(DOT_COLOR, vColor, smoothstep(.6 - uTol, 1.4 + uTol, d))", 50}}},
    {"noisy-dots",
     {"uNoiseAmp * (dot(texture(Noise3, uNoiseFreq * vModel), vec4(1.)) - 2.)", "vST - " + centre,
      "length(2. * offset / vec2(uAd, uBd)) * (1. + noise / length(offset))", blend},
     {{0, "uNoiseAmp * (dot(texture(Noise3, vModel), vec4(1.)) - 2.)", 55}}},
    {"lens",
     {"distance(vST, vec2(uSc, uTc)) < uRadius",
      "vec2(uSc, uTc) + " + turn + " * (vST - vec2(uSc, uTc)) / uMag"},
     {{1, "vec2(uSc, uTc) + (vST - vec2(uSc, uTc)) / uMag", 45}}},
};

class Assignments : public Assessing, public testing::WithParamInterface<std::size_t> {
protected:
    Score score_with(const std::vector<std::string>& answers) {
        const std::string& name = assignments[GetParam()].name;
        const auto contents = [&](const std::string& file) {
            return test::contents_of(test::project_file("scenes/assignments/" + name + "/" + file));
        };
        std::string fragment = contents(name + ".frag");
        for (const std::string& answer : answers)
            fragment = replaced(fragment, "?????", answer);
        files.write("work/" + name + ".frag", fragment);
        files.write("work/" + name + ".vert", contents(name + ".vert"));
        return assess(contents("rubric.toml"), contents(name + ".glib"));
    }
};

TEST_P(Assignments, TheStarterGetsNothingAndEachAnswerGetsItsScore) {
    const Assignment& assignment = assignments[GetParam()];
    const Score starter = score_with({});
    EXPECT_EQ(starter.points(), 0);
    EXPECT_THAT(starter.criteria.front().message, HasSubstr("is a blank to fill in"));
    for (const CriterionScore& criterion : score_with(assignment.answers).criteria)
        EXPECT_EQ(criterion.outcome, Outcome::pass) << criterion.name << ": " << criterion.message;
    for (const auto& [blank, answer, points] : assignment.mistakes) {
        std::vector<std::string> answers = assignment.answers;
        answers[blank] = answer;
        const Score score = score_with(answers);
        EXPECT_EQ(score.points(), points) << answer;
        EXPECT_FALSE(score.awaits_review()) << answer;
    }
}

INSTANTIATE_TEST_SUITE_P(Shipped, Assignments, testing::Range<std::size_t>(0, 3));

} // namespace
} // namespace glibview::rubric::assessment_test
