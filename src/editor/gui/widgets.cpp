// Widgets in boxes that the caller chose, and drawing.
#include <cstdio>
#include <cstring>

#include "editor/gui/context.hpp"

namespace {

const float tooltip_delay = 0.5F; // Seconds.

// Puts the next widget in a box, and afterwards leaves the pane's layout as it was.
class Placed {
  public:
    Placed(const char *label, RgGuiBox box, float indent = 6)
        : window(ImGui::GetCurrentWindow()), cursor(window->DC.CursorPos), extent(window->DC.CursorMaxPos) {
        rg_gui_note(label, box);
        window->DC.CursorPos = rg::corner(box);
        ImGui::PushID(label);
        ImGui::PushStyleVar(ImGuiStyleVar_FramePadding, {indent, (box.height - ImGui::GetFontSize()) / 2});
        ImGui::SetNextItemWidth(ImMax(box.width, 1.0F));
    }
    ~Placed() {
        ImGui::PopStyleVar();
        ImGui::PopID();
        window->DC.CursorPos = cursor;
        window->DC.CursorMaxPos = extent;
    }

  private:
    ImGuiWindow *window;
    ImVec2 cursor, extent;
};

RgGuiItem last_item() {
    RgGuiItem item = {};
    item.hovered = ImGui::IsItemHovered() && GImGui->HoveredId == ImGui::GetItemID();
    item.pressed = ImGui::IsItemActivated();
    item.held = ImGui::IsItemActive();
    item.lingered = item.hovered && !item.held && GImGui->HoveredIdNotActiveTimer > tooltip_delay;
    item.double_clicked = item.hovered && ImGui::IsMouseDoubleClicked(ImGuiMouseButton_Left);
    item.right_clicked = item.hovered && ImGui::IsMouseReleased(ImGuiMouseButton_Right);
    return item;
}

RgGuiItem button(const char *label, RgGuiBox box, ImGuiButtonFlags flags) {
    Placed placed(label, box);
    bool clicked = ImGui::InvisibleButton("item", {ImMax(box.width, 1.0F), ImMax(box.height, 1.0F)}, flags);
    RgGuiItem item = last_item();
    item.clicked = clicked;
    return item;
}

ImDrawList *pen() {
    return ImGui::GetWindowDrawList();
}

float size_of(const ImFont *font) {
    return font->FontSize / rg::gui().scale;
}

} // namespace

RgGuiItem rg_gui_item(const char *label, RgGuiBox box) {
    return button(label, box, ImGuiButtonFlags_MouseButtonLeft);
}

RgGuiItem rg_gui_canvas(const char *label, RgGuiBox box) {
    return button(label, box, ImGuiButtonFlags_MouseButtonMask_);
}

RgGuiEdit rg_gui_text_field(const char *label, RgGuiBox box, char *text, size_t size, RgGuiTextOptions options) {
    Placed placed(label, box, 6 + options.indent);
    auto &unfinished = rg::gui().unfinished;
    std::string before = text;
    if (options.focus) ImGui::SetKeyboardFocusHere();
    RgGuiEdit edit = {};
    edit.entered = ImGui::InputTextWithHint("##text", options.hint ? options.hint : "", text, size,
                                            ImGuiInputTextFlags_AutoSelectAll | ImGuiInputTextFlags_EnterReturnsTrue);
    edit.item = last_item();
    edit.typing = edit.item.held;
    edit.ended = ImGui::IsItemDeactivated();
    // ImGui drops what was typed when another widget takes the keyboard from this one.
    ImGuiID id = ImGui::GetItemID();
    bool kept = unfinished.count(id), escaped = ImGui::IsKeyPressedMap(ImGuiKey_Escape, false);
    if (edit.typing && (kept || before != text)) unfinished[id] = text;
    if (edit.ended && kept && !escaped) snprintf(text, size, "%s", unfinished[id].c_str());
    if (!edit.typing) unfinished.erase(id);
    edit.changed = (options.live || (edit.ended && !escaped)) && before != text;
    if (edit.typing) rg_gui_stroke(box, RG_THEME_ACCENT, RG_ROUNDING, 1);
    return edit;
}

RgGuiEdit rg_gui_number(const char *label, RgGuiBox box, double *value, double min, double max, double speed) {
    Placed placed(label, box);
    ImGuiID id = ImGui::GetID("##number");
    bool was_typing = ImGui::TempInputIsActive(id);
    ImGui::PushStyleColor(ImGuiCol_Text, was_typing ? rg::packed(RG_THEME_TEXT) : 0);
    RgGuiEdit edit = {};
    edit.changed = ImGui::DragScalar("##number", ImGuiDataType_Double, value, float(speed), &min, &max, "%.10g",
                                     ImGuiSliderFlags_AlwaysClamp | ImGuiSliderFlags_NoRoundToFormat);
    ImGui::PopStyleColor();
    edit.item = last_item();
    edit.typing = was_typing;
    edit.entered =
        was_typing && (ImGui::IsKeyPressedMap(ImGuiKey_Enter) || ImGui::IsKeyPressedMap(ImGuiKey_KeyPadEnter));
    edit.ended = ImGui::IsItemDeactivated();
    if (edit.typing) rg_gui_stroke(box, RG_THEME_ACCENT, RG_ROUNDING, 1);
    else if (edit.item.hovered || edit.item.held) ImGui::SetMouseCursor(ImGuiMouseCursor_ResizeEW);
    return edit;
}

bool rg_gui_color_picker(RgVec3 *srgb) {
    ImGui::SetNextItemWidth(220);
    bool changed = ImGui::ColorPicker3("##picker", srgb->raw,
                                       ImGuiColorEditFlags_NoSidePreview | ImGuiColorEditFlags_NoSmallPreview |
                                           ImGuiColorEditFlags_DisplayRGB | ImGuiColorEditFlags_NoOptions);
    rg_gui_note("Picker", rg::box_of(GImGui->LastItemData.Rect));
    return changed;
}

void rg_gui_fill(RgGuiBox box, RgGuiColor color, float rounding) {
    pen()->AddRectFilled(rg::corner(box), rg::far_corner(box), rg::packed(color), rounding);
}

void rg_gui_stroke(RgGuiBox box, RgGuiColor color, float rounding, float width) {
    pen()->AddRect(rg::corner(box), rg::far_corner(box), rg::packed(color), rounding, 0, width);
}

void rg_gui_lines(const RgVec2 *points, int count, bool closed, RgGuiColor color, float width) {
    for (int i = 0; i < count; i++) pen()->PathLineTo({points[i].x, points[i].y});
    pen()->PathStroke(rg::packed(color), closed ? ImDrawFlags_Closed : 0, width);
}

void rg_gui_polygon(const RgVec2 *points, int count, RgGuiColor color) {
    // Only a clockwise outline is smoothed on its outside.
    float area = 0;
    for (int i = 0; i < count; i++) area += glms_vec2_cross(points[i], points[(i + 1) % count]);
    for (int i = 0; i < count; i++) {
        RgVec2 point = points[area > 0 ? i : count - 1 - i];
        pen()->PathLineTo({point.x, point.y});
    }
    pen()->PathFillConvex(rg::packed(color));
}

void rg_gui_circle(RgVec2 center, float radius, RgGuiColor color, float width) {
    int sides = ImClamp(int(radius * 2), 12, 72);
    if (width > 0) pen()->AddCircle({center.x, center.y}, radius, rg::packed(color), sides, width);
    else pen()->AddCircleFilled({center.x, center.y}, radius, rg::packed(color), sides);
}

void rg_gui_picture(RgGuiBox box, const void *picture, bool bottom_first) {
    pen()->AddImage(const_cast<void *>(picture), rg::corner(box), rg::far_corner(box), {0, float(bottom_first)},
                    {1, float(!bottom_first)});
}

float rg_gui_text_width(const char *text, RgGuiFont font) {
    const ImFont *face = rg::gui().fonts[font];
    return ImCeil(face->CalcTextSizeA(size_of(face), FLT_MAX, 0, text).x);
}

void rg_gui_text(RgGuiBox box, const char *text, RgGuiFont font, RgGuiColor color, RgGuiAlign align) {
    const ImFont *face = rg::gui().fonts[font];
    const char *end = text + strcspn(text, "\n");
    float size = size_of(face), width = face->CalcTextSizeA(size, FLT_MAX, 0, text, end).x;
    bool cut = width > box.width + 0.5F;
    if (cut) width = face->CalcTextSizeA(size, box.width - rg_gui_text_width("…", font), 0, text, end, &end).x;
    ImVec2 at = {box.x + (cut ? 0 : (box.width - width) * float(align) / 2), box.y + (box.height - size) / 2};
    if (end > text) pen()->AddText(face, size, at, rg::packed(color), text, end);
    if (cut) pen()->AddText(face, size, {at.x + width, at.y}, rg::packed(color), "…");
}

void rg_gui_paragraph(const char *text, RgGuiColor color, float margin) {
    const ImFont *face = rg::gui().fonts[RG_FONT_PLAIN];
    float width = ImMax(ImGui::GetContentRegionAvail().x - 2 * margin, 20.0F);
    RgGuiBox box = rg_gui_row(0, ImCeil(face->CalcTextSizeA(size_of(face), FLT_MAX, width, text).y));
    pen()->AddText(face, size_of(face), {box.x + margin, box.y}, rg::packed(color), text, nullptr, width);
}
