#include "app/app_fixture.hpp"
#include "engine/client/background_engine.hpp"
#include "support/program.hpp"

#include <nlohmann/json.hpp>

#include <thread>

namespace glibview::app::work_check_test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

class CheckMyWork : public App {
protected:
    static constexpr std::string_view criteria =
        "[[criterion]]\nname = 'Red'\npoints = 10\nrequire = 'near(red(half), 0.5, 0.02)'\n"
        "[[criterion]]\nname = 'Blue'\npoints = 5\nrequire = 'blue(half) > 0.9'\nhint = 'Add blue.'\n"
        "[[criterion]]\nname = 'Style'\npoints = 2\n";

    void write_rubric(std::string_view stage = "flat") const {
        folder.write("rubric.toml",
                     fmt::format("title = 'Mix'\nsize = 16\n[uniforms]\nuMix = []\n[pictures]\n"
                                 "half = {{ uMix = 0.5, stage = '{}' }}\n{}",
                                 stage, criteria));
    }

    void check() {
        host.start_other_engine = [] {
            return std::make_unique<engine::BackgroundEngine>(
                [] {}, system::ProcessSpec{{GLIBVIEW_PROGRAM, std::string(engine::engine_flag)}});
        };
        for (run(Action::check_work); models.work_check->progress; settle())
            std::this_thread::sleep_for(std::chrono::milliseconds(2));
    }

    /// Expects each criterion to have the outcome and the message that `check . --rubric` gives it.
    void expect_same_as_command_line() const {
        const auto ran = test::run_glibview({"check", ".", "--rubric", "--json"}, folder.path());
        const nlohmann::json expected = nlohmann::json::parse(ran.output).at("students").at(0).at("criteria");
        ASSERT_EQ(models.work_score->criteria.size(), expected.size());
        for (std::size_t i = 0; i < expected.size(); ++i) {
            const CriterionModel& criterion = models.work_score->criteria[i];
            EXPECT_EQ((std::array{"pass", "fail", "review"}[static_cast<std::size_t>(criterion.outcome)]),
                      expected[i].at("outcome"));
            EXPECT_EQ(criterion.message, expected[i].at("message"));
        }
    }
};

TEST_F(CheckMyWork, IsOfferedOnlyWhileARubricLiesBesideTheScene) {
    open();
    EXPECT_FALSE(models.work_check);
    run(Action::check_work);
    EXPECT_THAT(toast(), HasSubstr("no rubric.toml"));
    write_rubric();
    settle();
    EXPECT_TRUE(models.work_check);
}

TEST_F(CheckMyWork, GivesTheCommandLinesResultAndLeavesTheSceneAlone) {
    write_rubric();
    open();
    send(command::MoveSlider{mix, 1});
    const auto picture = application.pictures().scene;
    check();
    const WorkScoreModel& score = *models.work_score;
    EXPECT_EQ(score.headline, "Up to 12 of 17 points");
    EXPECT_EQ(score.summary, "1 passed, 1 failed, 1 for review");
    EXPECT_EQ(score.criteria.at(1).result_text, "failed, 0 of 5");
    EXPECT_THAT(score.criteria[1].message, HasSubstr("Add blue."));
    EXPECT_THAT(score.criteria[1].conditions.at(0).readings, ElementsAre("blue(half) is 0"));
    EXPECT_NEAR(score.criteria[1].pictures.at(0).picture->data.at(0), 128, 1);
    EXPECT_THAT(models.work_check->status, HasSubstr("don't count until you save"));
    expect_same_as_command_line();

    EXPECT_EQ(application.pictures().scene, picture);
    send(command::MoveSlider{mix, 0});
    EXPECT_EQ(color_at(), red);
}

TEST_F(CheckMyWork, KeepsTheBestSceneOfTheFolderAndTakesNoStageForOne) {
    folder.write("stage.glib", "Ortho -1 1 -1 1\nLookAt 0 0 3  0 0 0  0 1 0\nQuadXY\n");
    write_rubric("stage.glib");
    folder.write("later/b.glib", "Fragment b.frag\nProgram B uMix <0 0 1>\nSphere\n");
    folder.write("later/b.frag",
                 "uniform float uMix;\nvoid main() { gl_FragColor = vec4(uMix, 0., 1., 1.); }");
    open();
    check();
    EXPECT_EQ(models.work_score->headline, "Up to 17 of 17 points");
    EXPECT_THAT(models.work_score->notes.at(1), testing::AllOf(HasSubstr("2 scenes"), HasSubstr("b.glib")));
    expect_same_as_command_line();
}

TEST_F(CheckMyWork, IsOutOfDateOnlyOnceAFileThatItReadHasChanged) {
    write_rubric();
    open();
    check();
    folder.write("a.png", "a hardcopy");
    settle();
    EXPECT_FALSE(models.work_check->is_out_of_date);
    write_shader("vec3 color = vec3(1. - uMix, 0., 1.0000);");
    settle();
    EXPECT_TRUE(models.work_check->is_out_of_date);

    application.send(command::Run{Action::check_work});
    send(command::StopWorkCheck());
    EXPECT_FALSE(models.work_check->progress);
    EXPECT_EQ(models.work_score->headline, "Up to 12 of 17 points");
    check();
    EXPECT_FALSE(models.work_check->is_out_of_date);
    EXPECT_EQ(models.work_score->headline, "Up to 17 of 17 points");
}

TEST_F(CheckMyWork, LocatesAMistakeInTheRubric) {
    write_rubric("lost.glib");
    open();
    check();
    EXPECT_EQ(models.work_score->headline, "The rubric has 1 error");
    EXPECT_EQ(models.work_score->problems.at(0).where.label, "rubric.toml:6");
    EXPECT_EQ(models.scene.state, SceneState::drawn);
    folder.write("lost.glib", "Sphere\n");
    settle();
    EXPECT_TRUE(models.work_check->is_out_of_date);
}

} // namespace
} // namespace glibview::app::work_check_test
