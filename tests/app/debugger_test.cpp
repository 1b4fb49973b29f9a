#include "app_fixture.hpp"
#include "support/manual_examples.hpp"

namespace glibview::app {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

class Debugger : public App {
protected:
    Debugger() {
        write_scene("uMix <0 0 1> uCount <0 4 1000>");
        write_fragment_shader("");
    }

    /// The line numbers in the tests are those of an empty `start`.
    void write_fragment_shader(std::string_view start) {
        folder.write("a.frag", std::string(start) + R"(uniform float uMix; uniform int uCount;
struct Pair { float first; float second; };
float square(float x) {
    float product = x * x;
    return product;
}
void main() {
    float sum = uMix;
    for (int i = 0; i < uCount; i++) {
        float term = square(float(i));
        sum += term;
    }
    if (sum < 0.)
        sum = 0.;
    Pair pair = Pair(sum, 2.);
    gl_FragColor = vec4(pair.first, pair.second, 0., 1.);
}
)");
        host.has_change = true;
    }

    const StopModel& stop() const {
        if (!models.debugger)
            throw std::logic_error("the debugger is off");
        return models.debugger->stop.value();
    }
    const LoopModel& loop() const { return stop().loop.value(); }
    const OriginModel& origin() const { return stop().origin.value(); }
    void run_to(int line, const char* file = "a.frag") { send(command::RunToLine{folder / file, line}); }
    void set(const char* uniform, double value) {
        const std::string& program = models.controls.programs.at(0).controls.at(0).key.program;
        send(command::SetSlider{{SliderKind::uniform, {program, 1, uniform}}, value});
    }

    static ValueRow row_named(std::span<const ValueRow> rows, std::string_view name) {
        const auto found = std::ranges::find(rows, name, &ValueRow::name);
        return found == rows.end() ? ValueRow{.text = "not in scope"} : *found;
    }
    ValueRow variable(std::string_view name) const {
        std::vector<ValueRow> rows;
        for (const VariableGroup& group : stop().variables)
            std::ranges::copy(group.rows, std::back_inserter(rows));
        return row_named(rows, name);
    }
    std::vector<std::string> column(std::string_view heading) const {
        const std::vector<MenuItem>& headings = loop().columns.items;
        const auto index = std::ranges::find(headings, heading, &MenuItem::label) - headings.begin();
        std::vector<std::string> texts;
        for (const LoopRow& row : loop().rows)
            texts.push_back(row.cells.at(static_cast<std::size_t>(index)).text);
        return texts;
    }
    const ListedLine& listed(int line) const {
        return models.listing->files.at(0).lines.at(static_cast<std::size_t>(line) - 1);
    }
};

TEST_F(Debugger, StepsOverIntoOutAndBack) {
    open();
    send(command::PinPixel{{20, 20}});
    EXPECT_EQ(models.debugger, nullptr);
    run(Action::debug);
    EXPECT_EQ(stop().where.line, 8);
    EXPECT_EQ(variable("sum").text, "not in scope");
    run_to(10);
    run(Action::debug_into);
    EXPECT_EQ(stop().code, "float product = x * x;");
    EXPECT_EQ(models.listing->files[0].current_line, 4);
    run(Action::debug_out);
    EXPECT_EQ(stop().where.line, 11);
    EXPECT_TRUE(variable("term").is_new);
    EXPECT_FALSE(variable("sum").is_new);
    run(Action::debug_back);
    EXPECT_EQ(stop().where.line, 10);
    run(Action::debug_over);
    EXPECT_EQ(stop().where.line, 11);

    send(command::GoToStop{1'000'000});
    EXPECT_THAT(stop().position, testing::StartsWith("End"));
    run(Action::debug);
    EXPECT_EQ(models.debugger, nullptr);
}

TEST_F(Debugger, ShowsEachFramesVariablesAndTheListingAsTheyWereThen) {
    open();
    for (int call = 0; call < 3; ++call)
        run_to(5);
    EXPECT_EQ(variable("product").text, "4");
    EXPECT_EQ(listed(11).values.at(0).rows[0], "1");
    EXPECT_TRUE(listed(16).values.empty());
    send(choice(stop().call_stack, "main():10"));
    EXPECT_EQ(stop().where.line, 10);
    EXPECT_EQ(variable("i").text, "2");
    EXPECT_EQ(variable("product").text, "not in scope");

    run_to(16);
    EXPECT_EQ(variable("pair").text, "{first = 14, second = 2}");
    send(variable("pair").command.value());
    EXPECT_EQ(variable("second").depth, 1);
    run_to(14);
    EXPECT_EQ(toast(), "Line 14 of a.frag does not run at this pixel");
    EXPECT_EQ(stop().where.line, 16);
}

TEST_F(Debugger, TabulatesAndPlotsALoop) {
    open();
    run(Action::debug_over);
    EXPECT_FALSE(stop().loop);
    send(choice(stop().loops, "Loop in main(), line 9"));
    EXPECT_THAT(column("sum"), ElementsAre("0", "1", "5", "14"));
    EXPECT_EQ(loop().columns.shown, "term");
    send(choice(loop().columns, "sum"));
    EXPECT_EQ(loop().plot.value().high, "14");
    EXPECT_EQ(loop().plot.value().lines.at(0).at(0).at(2), glm::vec2(2.0 / 3, 5.0 / 14));
    send(command::GoToIteration{3});
    EXPECT_EQ(variable("i").text, "3");

    set("uCount", 1000);
    send(command::GoToIteration{900});
    EXPECT_EQ(loop().iteration_count, 1000U);
    EXPECT_LT(loop().rows.size(), 200U);
    EXPECT_THAT(column("i"), testing::Contains("900"));
}

TEST(PlotLine, KeepsSpikesAndLeavesGaps) {
    std::vector<double> numbers(100'000, 0);
    numbers[54'321] = 8;
    const auto pieces = plot_line(numbers, {0, 8});
    ASSERT_EQ(pieces.size(), 1U);
    EXPECT_LT(pieces[0].size(), 600U);
    EXPECT_EQ(std::ranges::count(pieces[0], 1.0F, [](glm::vec2 point) { return point.y; }), 1);
    EXPECT_THAT(plot_line(std::vector<double>{1, NAN, 3}, {1, 3}),
                ElementsAre(ElementsAre(glm::vec2(0, 0)), ElementsAre(glm::vec2(1, 1))));
}

TEST_F(Debugger, KeepsItsPlaceThroughSlidersReloadsAndTheBackground) {
    open();
    for (int iteration = 0; iteration < 4; ++iteration)
        run_to(11);
    set("uMix", 0.5);
    EXPECT_EQ(variable("sum").text, "5.5");
    set("uCount", 2);
    EXPECT_EQ(loop().iteration, 1U);
    set("uCount", 6);
    EXPECT_EQ(loop().iteration, 3U);

    write_fragment_shader("\n\n");
    settle();
    EXPECT_EQ(stop().where.line, 13);
    send(command::PinPixel{{0, 0}});
    EXPECT_THAT(models.debugger->remark, HasSubstr("nothing is drawn"));
    run(Action::debug_over);
    send(command::PinPixel{{20, 20}});
    EXPECT_EQ(stop().where.line, 13);
    EXPECT_EQ(loop().iteration, 3U);
}

TEST_F(Debugger, FollowsAValueBackThroughACall) {
    open();
    run_to(16);
    send(variable("sum").command.value());
    EXPECT_EQ(origin().story, "a.frag:11 computed it from:");
    send(row_named(origin().sources, "term").command.value());
    send(origin().sources.at(0).command.value());
    EXPECT_EQ(stop().where.line, 5);
    EXPECT_EQ(origin().value.name + " = " + origin().value.text, "square() = 9");

    for (int step = 0; step < 2; ++step)
        send(command::LeaveOrigin());
    set("uMix", 1);
    EXPECT_EQ(origin().value.text, "15");
    send(command::LeaveOrigin());
    EXPECT_EQ(stop().where.line, 16);
    EXPECT_FALSE(stop().origin);

    send(variable("uMix").command.value());
    EXPECT_THAT(origin().story, HasSubstr("It is a uniform"));
    EXPECT_EQ(stop().where.line, 16);
    send(command::ShowOrigin{0, 1'000'000});
    EXPECT_EQ(origin().value.name, "uMix");
}

TEST_F(Debugger, FollowsAnInputIntoTheVertexShaderAndNamesItsSpace) {
    folder.write("a.glib", "Vertex a.vert\nFragment a.frag\nProgram P\nQuadXY\n");
    folder.write("a.vert", "varying vec3 vNormal;\nvoid main() {\nvNormal = gl_NormalMatrix * gl_Normal;\n"
                           "gl_Position = gl_ModelViewProjectionMatrix * gl_Vertex;\n}\n");
    write_shader("vec3 color = normalize(vNormal);", "varying vec3 vNormal;");
    open();
    send(command::PinPixel{{20, 20}});
    EXPECT_THAT(listed(3).values.at(0).geometry,
                testing::StartsWith("A normal in eye space. It has unit length."));
    run_to(4);
    EXPECT_THAT(variable("vNormal").geometry, HasSubstr("eye space"));
    send(variable("vNormal").command.value());
    EXPECT_EQ(stop().where.label, "a.vert:3");
    ASSERT_EQ(origin().corners.items.size(), 3U);
    const MenuItem last = origin().corners.items[2];
    send(last.command);
    EXPECT_EQ(stop().invocations.shown, last.label);
    send(command::LeaveOrigin());
    EXPECT_EQ(stop().where.label, "a.frag:4");
    run_to(4, "a.vert");
    EXPECT_EQ(stop().where.label, "a.vert:4");
}

TEST_F(Debugger, PaintsAnExpressionOrPointsAtItsMistake) {
    open();
    send(command::PaintExpression{" sum + uMx "});
    const ExpressionModel wrong = models.inspector.value().expression;
    EXPECT_THAT(wrong.failure, HasSubstr("did you mean 'uMix'"));
    EXPECT_EQ(wrong.excerpt.value().before + "|" + wrong.excerpt.value().marked, "sum + |uMx");
    send(command::PaintExpression{"sum:x"});
    EXPECT_NE(models.inspector.value().expression.failure, "");

    send(command::PaintExpression{"term * 2.:11"});
    EXPECT_EQ(models.inspector.value().expression.failure, "");
    EXPECT_EQ(models.inspector.value().range.value().range, glm::dvec2(18, 18));
    send(command::PaintExpression());
    EXPECT_EQ(application.pictures().overlay, nullptr);
}

TEST_F(Debugger, PaintsTheCostAndGivesEachLinesShare) {
    open();
    send(command::PinPixel{{20, 20}});
    EXPECT_EQ(listed(4).cost, "");
    send(choice(models.inspector.value().watches, "Its cost"));
    // Four iterations of five statements, the loop itself, and four other statements of main().
    EXPECT_EQ(models.inspector.value().range.value().range, glm::dvec2(25, 25));
    EXPECT_EQ(models.listing->cost, "25 statements ran");
    EXPECT_EQ(listed(4).cost, "16%");
}

// Does what docs/students/stepping.md tells the reader to do.
TEST_F(Debugger, FindsTheBugOfTheManualsRayMarcher) {
    auto files = test::example_files(test::project_file("docs/students/stepping.md"));
    for (const auto& [name, text] : files)
        folder.write(name, text);
    open({.scene = folder / "march.glib", .size = glm::ivec2(202)});
    const glm::ivec2 middle_of_ball(101, 151);
    send(command::PinPixel{middle_of_ball});
    EXPECT_GT(color_at(middle_of_ball.x, middle_of_ball.y).b, 200);
    run_to(23, "march.frag");
    send(choice(loop().columns, "d"));
    EXPECT_THAT(column("p").at(1), testing::EndsWith(", 0.8)"));
    EXPECT_THAT(column("p").at(2), testing::EndsWith(", -0.4)"));
    EXPECT_EQ(column("d").at(1), "1.2");

    send(loop().rows.at(1).cells.at(2).command.value());
    send(origin().sources.at(0).command.value());
    EXPECT_THAT(row_named(origin().sources, "small").text, testing::StartsWith("1.4"));
    send(row_named(origin().sources, "small").command.value());
    EXPECT_EQ(stop().where.line, 11);

    std::string& shader = files["march.frag"];
    folder.write("march.frag", shader.insert(shader.find("uShrink);") + 8, " / uShrink"));
    host.has_change = true;
    settle();
    EXPECT_THAT(origin().value.text, testing::StartsWith("0.466"));
    EXPECT_LT(color_at(middle_of_ball.x, middle_of_ball.y).b, 100);
}

} // namespace
} // namespace glibview::app
