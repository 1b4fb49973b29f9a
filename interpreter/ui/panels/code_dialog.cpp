// The dialog that shows one entry of the index of message codes.

#include "ui/panels/panels.hpp"
#include "ui/panels/parts.hpp"
#include "ui/widgets/keyboard_focus.hpp"

#include <algorithm>

namespace glibview::ui {
namespace {

/// Draws an example's text in the code font, on a darker background.
void draw_example_text(std::string_view text) {
    if (text.ends_with('\n'))
        text.remove_suffix(1);
    push_font(Font::code);
    const glm::vec2 margin(dp(10), dp(7));
    const float width = ImGui::GetContentRegionAvail().x;
    const float wrap_width = std::max(width - 2 * margin.x, 1.0F);
    const char* end = text.data() + text.size();
    ImGui::Dummy({width, ImGui::CalcTextSize(text.data(), end, false, wrap_width).y + 2 * margin.y});
    const ScreenRect area = item_rect();
    ImDrawList& list = *ImGui::GetWindowDrawList();
    list.AddRectFilled(im(area.min), im(area.max), draw_color(colors::bar), dp(4));
    list.AddText(ImGui::GetFont(), ImGui::GetFontSize(), im(area.min + margin), draw_color(colors::text),
                 text.data(), end, wrap_width);
    ImGui::PopFont();
}

void draw_entry_block(const CodeEntryBlock& block) {
    switch (block.kind) {
    case CodeEntryBlock::Kind::heading:
        ImGui::Spacing();
        label(block.text, colors::accent);
        ImGui::Separator();
        break;
    case CodeEntryBlock::Kind::paragraph: paragraph(block.text); break;
    case CodeEntryBlock::Kind::file:
        section_title(block.file_name);
        draw_example_text(block.text);
        break;
    case CodeEntryBlock::Kind::command: draw_example_text(block.text); break;
    }
}

} // namespace

void draw_code_dialog(Context& context) {
    const std::optional<CodeEntry>& model = context.models.dialogs.code;
    if (!begin_dialog(context, "code", model ? model->code : "", model.has_value()))
        return;
    const CodeEntry& entry = model.value();
    const glm::vec2 room = vec(ImGui::GetIO().DisplaySize) - glm::vec2(dp(56), dp(140));
    begin_scrolling("entry", glm::clamp(room, glm::vec2(dp(60)), glm::vec2(dp(640), dp(500))));
    for (const CodeEntryBlock& block : entry.blocks)
        draw_entry_block(block);
    if (entry.blocks.empty())
        paragraph("There is no explanation of this code.", colors::dim);
    // The text has no widgets, so the keyboard could not otherwise scroll it.
    const auto presses = [](ImGuiKey key) { return ImGui::IsKeyPressed(key) ? 1.F : 0.F; };
    if (const float lines = presses(ImGuiKey_DownArrow) - presses(ImGuiKey_UpArrow) +
                            10 * (presses(ImGuiKey_PageDown) - presses(ImGuiKey_PageUp));
        lines != 0)
        ImGui::SetScrollY(ImGui::GetScrollY() + 2 * lines * ImGui::GetTextLineHeight());
    ImGui::EndChild();
    ImGui::Spacing();
    if (primary_button("Close") || is_dialog_entered())
        context.send(command::CloseDialog());
    ImGui::EndPopup();
}

} // namespace glibview::ui
