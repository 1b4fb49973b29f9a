#include "grade/report/report.hpp"

#include "engine/client/wire.hpp"

#include <gmock/gmock.h>

namespace glibview::test::result_json {
namespace {

/// The scene's JSON without its white space, after the diagnostic has come from an engine.
std::string json_of(const Diagnostic& diagnostic) {
    grade::SceneResult result{.scene = {.path = "a.glib"}};
    const auto reply = engine::decode_reply(engine::encode(engine::Reply{diagnostic}));
    result.add(std::get<Failure>(reply.value_or(engine::Reply()).answer));
    std::string json = grade::results_as_json(std::array{result}, {}, false, false);
    std::erase_if(json, [](char c) { return c == ' ' || c == '\n'; });
    return json;
}

TEST(DiagnosticJson, HasTheRangeTheRelatedPlacesAndTheFixes) {
    const Source shader = make_source("a.frag", "\xEF\xBB\xBF\t/*é*/ab\r\ncd\r\n");
    const Location word{shader, 10, 2};
    const Location two_lines{shader, 10, 5};
    const Location header{make_source("b.glsl", "\nab"), 1, 2};
    EXPECT_THAT(
        json_of(
            {.message = "m",
             .where = two_lines,
             .code = {"c"},
             .related = {{header, "r"}},
             .fixes = {{"first", {{word, "x"}, {header.end(), ";"}}}, {"second", {{{shader, 0, 0}, "y"}}}}}),
        testing::HasSubstr(
            R"({"severity":"error","code":"c","file":"a.frag","line":1,"column":7,"end_line":2,"end_column":2,)"
            R"("message":"m","related":[{"file":"b.glsl","line":2,"column":1,"message":"r"}],)"
            R"("fixes":[{"title":"first","edits":[)"
            R"({"file":"a.frag","line":1,"column":7,"end_line":1,"end_column":9,"text":"x"},)"
            R"({"file":"b.glsl","line":2,"column":3,"end_line":2,"end_column":3,"text":";"}]},)"
            R"({"title":"second","edits":[)"
            R"({"file":"a.frag","line":1,"column":1,"end_line":1,"end_column":1,"text":"y"}]}]})"));
}

TEST(DiagnosticJson, OneWithNoPlaceIsAboutTheWholeScene) {
    EXPECT_THAT(json_of({.message = "m"}),
                testing::HasSubstr(R"("file":"a.glib","line":null,"column":null,"end_line":null,)"
                                   R"("end_column":null,"message":"m","related":[],"fixes":[]})"));
}

} // namespace
} // namespace glibview::test::result_json
