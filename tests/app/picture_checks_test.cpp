#include "app_fixture.hpp"

namespace glibview::app {
namespace {

/// pow() gets a negative number in the left half of the square, until the slider takes that away.
class Checks : public App {
protected:
    Checks() { write_shader(wrong_line); }

    std::vector<std::string> codes() const {
        std::vector<std::string> listed;
        for (const Problem& problem : models.problems ? models.problems->items : std::vector<Problem>())
            listed.push_back(problem.code);
        return listed;
    }
    const Problem& problem() const {
        if (!models.problems)
            throw std::logic_error("there are no problems");
        return models.problems->items.at(0);
    }
    bool is_marked(int x, int y) const {
        const image::Image& marks = *models.overlay.marks.value().image;
        return marks.data.at(4 * static_cast<std::size_t>(y * marks.size.x + x) + 3) > 0;
    }
    void click(glm::vec2 position) {
        send(command::MovePointer{position});
        send(command::PressPointer());
        send(command::ReleasePointer());
    }

    static constexpr std::string_view wrong_line =
        "float x = gl_FragCoord.x / 20. - 1. + uMix; vec3 color = vec3(pow(x, 1.5), 1., 0.);";
    const std::vector<std::string> found{"undefined-result"};
};

TEST_F(Checks, RunOnlyAtRestAndStaySteadyUntilThen) {
    open();
    EXPECT_THAT(codes(), testing::IsEmpty());
    EXPECT_LT(application.next_frame_seconds(), host.now + 1);
    pause();
    EXPECT_EQ(codes(), found);
    EXPECT_TRUE(models.scene.shows_problems);
    EXPECT_EQ(application.next_frame_seconds(), HUGE_VAL);

    const auto before = models.problems;
    send(command::Hold{true});
    send(command::SetSlider{mix, 1});
    pause();
    EXPECT_EQ(models.problems, before);
    send(command::Hold{false});
    pause();
    EXPECT_THAT(codes(), testing::IsEmpty());
}

TEST_F(Checks, WaitForAPlayingSceneToPauseAndKeepTheirFindingsAsItPlays) {
    write_shader(std::string(wrong_line) + " color.b = Timer;", "uniform float Timer;");
    open({.plays = true});
    ASSERT_TRUE(application.is_animating());
    pause();
    pause();
    EXPECT_THAT(codes(), testing::IsEmpty());
    run(Action::play);
    pause();
    EXPECT_EQ(codes(), found);
    run(Action::play);
    pause();
    EXPECT_EQ(codes(), found);
}

TEST_F(Checks, OutlastASaveWithoutTheirFixesAndDontReopenTheList) {
    open();
    pause();
    run(Action::problems);
    write_shader(wrong_line, "\n");
    settle();
    EXPECT_EQ(codes(), found);
    EXPECT_THAT(problem().fixes, testing::IsEmpty());
    pause();
    EXPECT_EQ(problem().where.line, 4);
    EXPECT_FALSE(models.scene.shows_problems);

    write_shader("vec3 color = ;");
    settle();
    EXPECT_THAT(codes(), testing::Not(testing::Contains(found[0])));
}

TEST_F(Checks, MarkAFindingsPixelsAndAClickStepsToOne) {
    open();
    pause();
    send(problem().pixels.value().mark);
    EXPECT_TRUE(is_marked(14, 20));
    EXPECT_FALSE(is_marked(26, 20));
    click({26, 20});
    EXPECT_EQ(models.debugger, nullptr);
    click({14, 20});
    ASSERT_NE(models.debugger, nullptr);
    EXPECT_EQ(models.overlay.pin, glm::ivec2(14, 20));
    EXPECT_EQ(models.debugger->stop.value().where.column, problem().where.column - 18);

    run(Action::turn_right);
    EXPECT_FALSE(models.overlay.marks);
    pause();
    EXPECT_TRUE(models.overlay.marks);
    send(problem().pixels.value().mark);
    EXPECT_FALSE(models.overlay.marks);

    send(command::PinPixel{{26, 20}});
    send(problem().pixels.value().step);
    EXPECT_TRUE(is_marked(models.overlay.pin.value().x, models.overlay.pin.value().y));
}

TEST_F(Checks, DontRunInAnEmbed) {
    Application embed(host, {.chrome = Chrome::none});
    embed.open({.scene = folder / "a.glib"});
    embed.send(command::Resize{{side, side}});
    for (int frame = 0; frame < 30; ++frame, host.now += 1) {
        embed.poll();
        embed.begin_frame();
        embed.end_frame();
        for (const auto& task : std::exchange(host.tasks, {}))
            task();
    }
    EXPECT_NE(embed.pictures().scene, nullptr);
    EXPECT_EQ(embed.view_models().problems, nullptr);
}

} // namespace
} // namespace glibview::app
