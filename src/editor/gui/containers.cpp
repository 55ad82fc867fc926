// Scopes, panes, menus and pop-ups.
#include "editor/gui/context.hpp"

namespace {

void enter(const char *label) {
    RgGui &gui = rg::gui();
    gui.path_lengths.push_back(gui.path.size());
    if (gui.recording && label) gui.path.append("/").append(label);
}

void leave() {
    RgGui &gui = rg::gui();
    gui.path.resize(gui.path_lengths.back());
    gui.path_lengths.pop_back();
}

void note_last(const char *label) {
    rg_gui_note(label, rg::box_of(GImGui->LastItemData.Rect));
}

bool entered(bool open, const char *label) {
    if (!open) return false;
    enter(label);
    rg::sharpen();
    bool is_top = GImGui->BeginPopupStack.Size == GImGui->OpenPopupStack.Size;
    bool is_dialog = ImGui::GetCurrentWindow()->Flags & ImGuiWindowFlags_Modal;
    if (is_top && !is_dialog && ImGui::IsKeyPressedMap(ImGuiKey_Escape, false)) ImGui::CloseCurrentPopup();
    return true;
}

} // namespace

void rg_gui_push(const char *label) {
    ImGui::PushID(label);
    enter(label);
}

void rg_gui_push_number(uint32_t number) {
    ImGui::PushID(int(number));
    enter(nullptr);
}

void rg_gui_pop(void) {
    leave();
    ImGui::PopID();
}

void rg_gui_begin_pane(const char *label, RgGuiBox box, bool scrolls) {
    rg_gui_note(label, box);
    ImGui::SetCursorScreenPos(rg::corner(box));
    ImGui::BeginChild(label, {ImMax(box.width, 1.0F), ImMax(box.height, 1.0F)}, false,
                      ImGuiWindowFlags_NoMove |
                          (scrolls ? 0 : ImGuiWindowFlags_NoScrollbar | ImGuiWindowFlags_NoScrollWithMouse));
    enter(label);
    rg::sharpen();
}

void rg_gui_end_pane(void) {
    leave();
    ImGui::EndChild();
}

bool rg_gui_pane_is_hovered(void) {
    return ImGui::IsWindowHovered(ImGuiHoveredFlags_AllowWhenBlockedByActiveItem | ImGuiHoveredFlags_ChildWindows |
                                  ImGuiHoveredFlags_NoPopupHierarchy);
}

RgGuiBox rg_gui_visible(void) {
    return rg::box_of(ImGui::GetCurrentWindowRead()->InnerRect);
}

RgGuiBox rg_gui_row(float width, float height) {
    ImVec2 at = ImGui::GetCursorScreenPos();
    RgGuiBox box = {at.x, at.y, width > 0 ? width : ImGui::GetContentRegionAvail().x, height};
    ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {0, 0});
    ImGui::Dummy({box.width, box.height});
    ImGui::PopStyleVar();
    return box;
}

void rg_gui_scroll_by(float points) {
    ImGui::SetScrollY(ImMax(ImGui::GetScrollY() + points, 0.0F));
}

bool rg_gui_scrolled_to_end(void) {
    return ImGui::GetScrollY() >= ImGui::GetScrollMaxY() - 1;
}

bool rg_gui_begin_menu_bar(void) {
    return ImGui::BeginMenuBar();
}

void rg_gui_end_menu_bar(void) {
    ImGui::EndMenuBar();
}

float rg_gui_menu_bar_height(void) {
    return ImGui::GetCurrentWindowRead()->MenuBarHeight();
}

bool rg_gui_begin_menu(const char *label, bool enabled) {
    // ImGui's arrow is heavier than any other mark here, so the row is drawn by hand.
    ImGuiWindow *menu = ImGui::GetCurrentWindow();
    bool is_row = menu->DC.LayoutType == ImGuiLayoutType_Vertical;
    ImVec2 at = menu->DC.CursorPos;
    ImGui::PushStyleColor(ImGuiCol_Text, is_row ? 0 : rg::packed(RG_THEME_TEXT));
    bool open = ImGui::BeginMenu(label, enabled);
    ImGui::PopStyleColor();
    if (is_row) {
        ImVec2 tip = {menu->WorkRect.Max.x - 2, at.y + ImGui::GetFontSize() / 2};
        const ImVec2 arrow[] = {{tip.x - 4, tip.y - 4}, tip, {tip.x - 4, tip.y + 4}};
        menu->DrawList->AddText({at.x + float(menu->DC.MenuColumns.OffsetLabel), at.y}, rg::packed(RG_THEME_TEXT),
                                label);
        menu->DrawList->AddPolyline(arrow, 3, rg::packed(RG_THEME_LABEL), 0, 1.3F);
    }
    if (!open) note_last(label);
    return entered(open, label);
}

void rg_gui_end_menu(void) {
    leave();
    ImGui::EndMenu();
}

bool rg_gui_menu_item(const char *label, const char *keys, bool checked, bool enabled) {
    bool chosen = ImGui::MenuItem(label, keys, checked, enabled);
    note_last(label);
    return chosen;
}

bool rg_gui_menu_item_with_room(const char *label, bool enabled, RgVec2 *icon) {
    ImVec2 at = ImGui::GetCursorScreenPos();
    *icon = {{at.x + 8, at.y + ImGui::GetFontSize() / 2}};
    bool chosen = ImGui::MenuItemEx(label, "   ", nullptr, false, enabled);
    note_last(label);
    return chosen;
}

void rg_gui_separator(void) {
    ImGui::Separator();
}

void rg_gui_open_popup(const char *label) {
    ImGui::OpenPopup(label);
}

bool rg_gui_begin_popup(const char *label, const RgGuiBox *under) {
    if (!ImGui::IsPopupOpen(label)) return false;
    ImVec2 room = ImGui::GetIO().DisplaySize;
    if (under) {
        // It opens toward the larger side of the window, so that it is never cut off.
        bool up = under->y > room.y * 0.6F, left = under->x > room.x * 0.6F;
        ImVec2 at = {under->x + (left ? under->width : 0), up ? under->y - 2 : under->y + under->height + 2};
        ImGui::SetNextWindowPos(at, ImGuiCond_Always, {float(left), float(up)});
        room.y = up ? at.y : room.y - at.y;
    }
    ImGui::SetNextWindowSizeConstraints({under ? under->width : 160, 0}, {room.x, room.y - RG_PAD});
    return entered(ImGui::BeginPopup(label, ImGuiWindowFlags_NoMove), label);
}

bool rg_gui_begin_dialog(const char *label, float width) {
    if (!ImGui::IsPopupOpen(label)) ImGui::OpenPopup(label);
    ImVec2 room = ImGui::GetIO().DisplaySize;
    ImGui::SetNextWindowPos({room.x / 2, room.y * 0.45F}, ImGuiCond_Always, {0.5F, 0.5F});
    ImGui::SetNextWindowSize({width, 0});
    ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, {20, 16});
    ImGui::PushStyleVar(ImGuiStyleVar_WindowRounding, 8);
    ImGui::PushStyleVar(ImGuiStyleVar_WindowBorderSize, 1);
    bool open = ImGui::BeginPopupModal(label, nullptr, ImGuiWindowFlags_NoDecoration | ImGuiWindowFlags_NoMove);
    ImGui::PopStyleVar(3);
    return entered(open, label);
}

bool rg_gui_popup_is_new(void) {
    return ImGui::IsWindowAppearing();
}

void rg_gui_close_popup(void) {
    ImGui::CloseCurrentPopup();
}

void rg_gui_end_popup(void) {
    leave();
    ImGui::EndPopup();
}

void rg_gui_tooltip(const char *title, const char *text) {
    ImGui::PushStyleVar(ImGuiStyleVar_WindowRounding, RG_ROUNDING);
    ImGui::BeginTooltip();
    ImGui::PopStyleVar();
    rg::sharpen();
    ImGui::PushTextWrapPos(340);
    ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {0, 2});
    ImGui::PushFont(rg::gui().fonts[RG_FONT_BOLD]);
    if (title) ImGui::TextUnformatted(title);
    ImGui::PopFont();
    ImGui::PushStyleColor(ImGuiCol_Text, rg::packed(RG_THEME_LABEL));
    if (text) ImGui::TextUnformatted(text);
    ImGui::PopStyleColor();
    ImGui::PopStyleVar();
    ImGui::PopTextWrapPos();
    ImGui::EndTooltip();
}
