// ImGui's context, its look, and a frame's way in and out.
#include "editor/gui/context.hpp"

#include <cstdlib>
#include <cstring>

namespace {

void set_style(ImGuiStyle &style) {
    static const struct {
        ImGuiCol part;
        RgGuiColor color;
    } colors[] = {
        {ImGuiCol_Text, RG_THEME_TEXT},
        {ImGuiCol_TextDisabled, RG_THEME_FAINT},
        {ImGuiCol_WindowBg, RG_THEME_FRAME},
        {ImGuiCol_PopupBg, RG_THEME_RAISED},
        {ImGuiCol_Border, RG_THEME_LINE},
        {ImGuiCol_Separator, RG_THEME_LINE},
        {ImGuiCol_FrameBg, RG_THEME_FIELD},
        {ImGuiCol_FrameBgHovered, RG_THEME_FIELD_HOVER},
        {ImGuiCol_FrameBgActive, RG_THEME_FIELD_HOVER},
        {ImGuiCol_MenuBarBg, RG_THEME_FRAME},
        {ImGuiCol_ScrollbarBg, 0},
        {ImGuiCol_ScrollbarGrab, RG_THEME_LINE},
        {ImGuiCol_ScrollbarGrabHovered, RG_THEME_FAINT},
        {ImGuiCol_ScrollbarGrabActive, RG_THEME_FAINT},
        {ImGuiCol_Header, RG_THEME_SELECTED},
        {ImGuiCol_HeaderHovered, RG_THEME_SELECTED},
        {ImGuiCol_HeaderActive, RG_THEME_ACCENT},
        {ImGuiCol_TextSelectedBg, RG_THEME_SELECTED},
        {ImGuiCol_NavHighlight, 0},
        {ImGuiCol_ModalWindowDimBg, 0x00000090},
    };
    for (const auto &entry : colors) style.Colors[entry.part] = ImGui::ColorConvertU32ToFloat4(rg::packed(entry.color));
    style.WindowPadding = {12, 8};
    style.FramePadding = {6, 4};
    style.ItemSpacing = {14, 6};
    style.WindowBorderSize = style.ChildBorderSize = 0;
    style.FrameRounding = RG_ROUNDING;
    style.PopupRounding = style.ScrollbarRounding = 6;
    style.ScrollbarSize = 10;
    style.AntiAliasedLinesUseTex = false;
}

void build_fonts(RgGui *gui, float scale) {
    // Latin with its extensions, Greek, Cyrillic and punctuation.
    static const ImWchar letters[] = {0x20, 0x24f, 0x370, 0x4ff, 0x1ea0, 0x1ef9, 0x2010, 0x2026, 0x20ac, 0x20ac, 0};
    ImGuiIO &io = ImGui::GetIO();
    io.Fonts->Clear();
    ImFontConfig config;
    config.FontDataOwnedByAtlas = false;
    config.OversampleH = 2;
    config.RasterizerMultiply = scale < 1.5F ? 1.25F : 1.05F; // Thin strokes lose more to their edges.
    for (int font = 0; font < RG_FONT_COUNT; font++) {
        bool bold = font == RG_FONT_BOLD;
        gui->fonts[font] =
            io.Fonts->AddFontFromMemoryTTF(const_cast<void *>(bold ? gui->files.bold : gui->files.plain),
                                           int(bold ? gui->files.bold_size : gui->files.plain_size),
                                           (font == RG_FONT_SMALL ? 16.0F : 18.0F) * scale, &config, letters);
    }
    io.Fonts->Build();
    io.FontGlobalScale = 1 / scale;
    gui->scale = scale;
}

void map_keys(ImGuiIO &io) {
    // In the order of ImGuiKey.
    static const char *const names[ImGuiKey_COUNT] = {
        "tab", "left",   "right",  "up",        "down",  "page_up", "page_down", "home",
        "end", "insert", "delete", "backspace", "space", "enter",   "escape",    "keypad_enter",
        "a",   "c",      "v",      "x",         "y",     "z"};
    for (int key = 0; key < ImGuiKey_COUNT; key++) io.KeyMap[key] = rg_button_find(names[key]);
}

const char *read_clipboard(void *user) {
    char *text = rg_desktop_clipboard();
    std::string &kept = static_cast<RgGui *>(user)->clipboard = text;
    free(text);
    return kept.c_str();
}

void flatten(RgGui *gui, const ImDrawData *data) {
    static_assert(sizeof(RgGuiVertex) == sizeof(ImDrawVert));
    gui->vertices.clear();
    gui->indices.clear();
    gui->commands.clear();
    for (int i = 0; i < data->CmdListsCount; i++) {
        const ImDrawList *list = data->CmdLists[i];
        for (const ImDrawCmd &command : list->CmdBuffer)
            if (command.ElemCount)
                gui->commands.push_back({rg::box_of(ImRect(command.ClipRect)), command.TextureId,
                                         gui->vertices.size() + command.VtxOffset,
                                         gui->indices.size() + command.IdxOffset, command.ElemCount});
        const auto *vertices = reinterpret_cast<const RgGuiVertex *>(list->VtxBuffer.Data);
        gui->vertices.insert(gui->vertices.end(), vertices, vertices + list->VtxBuffer.Size);
        gui->indices.insert(gui->indices.end(), list->IdxBuffer.begin(), list->IdxBuffer.end());
    }
}

} // namespace

RgGui *rg_gui_create(const RgGuiFonts *fonts) {
    auto *gui = new RgGui;
    gui->files = *fonts;
    gui->context = ImGui::CreateContext();
    ImGui::SetCurrentContext(gui->context);
    ImGuiIO &io = ImGui::GetIO();
    io.UserData = io.ClipboardUserData = gui;
    io.IniFilename = io.LogFilename = nullptr;
    io.BackendFlags |= ImGuiBackendFlags_RendererHasVtxOffset;
    io.ConfigDragClickToInputText = true;
    io.MouseDoubleClickTime = 0.4F;
    io.GetClipboardTextFn = read_clipboard;
    io.SetClipboardTextFn = [](void *, const char *text) { rg_desktop_set_clipboard(text); };
    map_keys(io);
    set_style(ImGui::GetStyle());
    return gui;
}

void rg_gui_destroy(RgGui *gui) {
    if (gui) ImGui::DestroyContext(gui->context);
    delete gui;
}

void rg_gui_begin(RgGui *gui, const RgGuiInput *input) {
    ImGui::SetCurrentContext(gui->context);
    if (gui->scale != input->scale) build_fonts(gui, input->scale);
    ImGuiIO &io = ImGui::GetIO();
    auto is_down = [input](const char *name) { return rg_buttons_has(&input->down, rg_button_find(name)); };
    io.DisplaySize = {input->size.x, input->size.y};
    io.DeltaTime = ImMax(input->seconds, 1e-4F);
    io.MousePos = {input->pointer.x, input->pointer.y};
    io.MouseWheel = input->wheel;
    io.MouseDown[ImGuiMouseButton_Left] = is_down("mouse_left");
    io.MouseDown[ImGuiMouseButton_Right] = is_down("mouse_right");
    io.MouseDown[ImGuiMouseButton_Middle] = is_down("mouse_middle");
    io.KeyCtrl = is_down("ctrl");
    io.KeyShift = is_down("shift");
    io.KeyAlt = is_down("alt");
    for (RgButton button = 0; button < rg_button_count(); button++)
        io.KeysDown[button] = rg_buttons_has(&input->down, button);
    io.AddInputCharactersUTF8(input->typed);
    gui->records.clear();
    ImGui::NewFrame();
    // A dialog's backdrop appears at once, since frames are drawn only when something changes.
    if (ImGui::GetTopMostPopupModal()) gui->context->DimBgRatio = 1;

    ImGui::SetNextWindowPos({0, 0});
    ImGui::SetNextWindowSize(io.DisplaySize);
    ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, {0, 0});
    ImGui::Begin("editor", nullptr,
                 ImGuiWindowFlags_NoDecoration | ImGuiWindowFlags_NoMove | ImGuiWindowFlags_MenuBar |
                     ImGuiWindowFlags_NoScrollWithMouse | ImGuiWindowFlags_NoBackground | ImGuiWindowFlags_NoNav);
    ImGui::PopStyleVar();
    rg::sharpen();
}

void rg_gui_end(RgGui *gui) {
    ImGui::End();
    ImGui::Render();
    flatten(gui, ImGui::GetDrawData());
}

RgGuiDrawing rg_gui_drawing(const RgGui *gui) {
    RgGuiDrawing drawing = {gui->vertices.data(), gui->indices.data(), gui->commands.data(),
                            gui->vertices.size(), gui->indices.size(), gui->commands.size()};
    unsigned char *atlas = nullptr;
    gui->context->IO.Fonts->GetTexDataAsRGBA32(&atlas, &drawing.atlas_width, &drawing.atlas_height);
    drawing.atlas = atlas;
    drawing.scale = gui->scale;
    return drawing;
}

RgCursor rg_gui_cursor(const RgGui *gui) {
    switch (gui->context->MouseCursor) {
    case ImGuiMouseCursor_TextInput: return RG_CURSOR_TEXT;
    case ImGuiMouseCursor_ResizeEW: return RG_CURSOR_ACROSS;
    case ImGuiMouseCursor_ResizeNS: return RG_CURSOR_UP_DOWN;
    default: return RG_CURSOR_ARROW;
    }
}

void rg_gui_set_cursor(RgCursor cursor) {
    static const ImGuiMouseCursor kinds[RG_CURSOR_COUNT] = {ImGuiMouseCursor_Arrow, ImGuiMouseCursor_TextInput,
                                                            ImGuiMouseCursor_ResizeEW, ImGuiMouseCursor_ResizeNS};
    ImGui::SetMouseCursor(kinds[cursor]);
}

void rg_gui_record(RgGui *gui) {
    gui->recording = true;
}

void rg_gui_note(const char *label, RgGuiBox box) {
    RgGui &gui = rg::gui();
    if (gui.recording)
        gui.records.push_back({gui.path + "/" + label, box, rg::box_of(ImGui::GetCurrentWindowRead()->ClipRect)});
}

bool rg_gui_find(const RgGui *gui, const char *path, RgGuiBox *box, RgGuiBox *pane) {
    std::string ending = std::string("/") + path;
    for (const RgGui::Record &record : gui->records) {
        if (record.path.size() < ending.size() ||
            record.path.compare(record.path.size() - ending.size(), ending.size(), ending) != 0)
            continue;
        *box = record.box;
        *pane = record.pane;
        return true;
    }
    return false;
}

bool rg_gui_is_typing(void) {
    return GImGui->ActiveId && GImGui->ActiveId == GImGui->InputTextState.ID && ImGui::GetIO().WantTextInput;
}

void rg_gui_finish_typing(void) {
    if (rg_gui_is_typing()) ImGui::ClearActiveID();
}

uint32_t rg_gui_held_widget(void) {
    return ImGui::GetActiveID();
}

bool rg_gui_has_popup(void) {
    return GImGui->OpenPopupStack.Size > 0;
}
