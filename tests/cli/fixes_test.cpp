// These tests use the JSON as an editor would: they apply its edits, knowing only lines and columns.
#include "cli/class_fixture.hpp"

namespace glibview::test::json_fixes {
namespace {

using nlohmann::json;

constexpr std::string_view byte_order_mark = "\xEF\xBB\xBF";

/// Columns count characters, and the byte order mark is not one of them.
std::size_t byte_offset(const std::string& text, int line, int column) {
    std::size_t offset = text.starts_with(byte_order_mark) ? byte_order_mark.size() : 0;
    for (; line > 1; --line)
        offset = text.find('\n', offset) + 1;
    for (; column > 1; --column) {
        ++offset;
        while ((text[offset] & 0xC0) == 0x80)
            ++offset;
    }
    return offset;
}

class JsonFixes : public Class {
protected:
    json first_error() {
        check({"zoë/a.glib"});
        for (const json& diagnostic : scenes.at(0).at("diagnostics")) {
            if (diagnostic.at("severity") == "error")
                return diagnostic;
        }
        return nullptr;
    }

    /// The edits must be in the order of the text. The last is applied first, so that none moves another.
    void apply(const json& fix) const {
        for (auto edit = fix.at("edits").rbegin(); edit != fix.at("edits").rend(); ++edit) {
            const std::string file = edit->at("file");
            std::string text = folder.read(file);
            const std::size_t start = byte_offset(text, edit->at("line"), edit->at("column"));
            const std::size_t end = byte_offset(text, edit->at("end_line"), edit->at("end_column"));
            folder.write(file, text.replace(start, end - start, edit->at("text").get<std::string>()));
        }
    }

    void SetUp() override { folder.write("zoë/a.glib", scene); }
};

TEST_F(JsonFixes, ApplyToAFileWithAByteOrderMarkTabsAccentsAndCrLf) {
    const auto shader = [](std::string_view first, std::string_view second) {
        return fmt::format("{}\t/* é 色 𠮷 */ float level() {{ float bright = 1.; return {}; }}\r\n"
                           "void main() {{\r\n\tvec3 color = vec3(level());\r\n"
                           "\t/* ça */\tgl_FragColor = vec4({}, 1.);\r\n}}\r\n",
                           byte_order_mark, first, second);
    };
    folder.write("zoë/oval.frag", shader("brigt", "color"));
    apply(first_error().at("fixes").at(0));
    EXPECT_EQ(folder.read("zoë/oval.frag"), shader("bright", "color"));

    folder.write("zoë/oval.frag", shader("bright", "colr"));
    const json diagnostic = first_error();
    EXPECT_EQ(diagnostic.at("end_line"), 4);
    EXPECT_EQ(diagnostic.at("column"), 31);
    EXPECT_EQ(diagnostic.at("end_column"), 35);
    apply(diagnostic.at("fixes").at(0));
    EXPECT_EQ(folder.read("zoë/oval.frag"), shader("bright", "color"));
    EXPECT_EQ(first_error(), nullptr);
}

TEST_F(JsonFixes, ASecondDeclarationIsRelatedToTheFirst) {
    folder.write(
        "zoë/oval.frag",
        "void main() {\r\n\t/* é */ float a = 1.;\r\n\tfloat a = 0.;\r\n\tgl_FragColor = vec4(a);\r\n}\r\n");
    const json diagnostic = first_error();
    const json related = diagnostic.at("related").at(0);
    EXPECT_EQ(diagnostic.at("line"), 3);
    EXPECT_EQ(related.at("file"), diagnostic.at("file"));
    EXPECT_EQ(related.at("line"), 2);
    EXPECT_EQ(related.at("column"), 16);
}

} // namespace
} // namespace glibview::test::json_fixes
