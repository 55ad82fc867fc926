// What the files of the bridge share. They alone include Dear ImGui.
#pragma once
#include <imgui/imgui.h>
#include <imgui/imgui_internal.h>

#include <string>
#include <unordered_map>
#include <vector>

#include "editor/gui/bridge.h"

struct RgGui {
    struct Record {
        std::string path;
        RgGuiBox box, pane;
    };

    ImGuiContext *context = nullptr;
    RgGuiFonts files = {};
    ImFont *fonts[RG_FONT_COUNT] = {};
    float scale = 0;
    std::string clipboard;
    std::unordered_map<ImGuiID, std::string> unfinished; // Text that is being typed.

    std::vector<RgGuiVertex> vertices;
    std::vector<uint32_t> indices;
    std::vector<RgGuiCommand> commands;

    bool recording = false;
    std::string path;
    std::vector<size_t> path_lengths;
    std::vector<Record> records;
};

namespace rg {

inline RgGui &gui() {
    return *static_cast<RgGui *>(ImGui::GetIO().UserData);
}

inline ImU32 packed(RgGuiColor color) {
    return __builtin_bswap32(color);
}

inline ImVec2 corner(RgGuiBox box) {
    return {box.x, box.y};
}

inline ImVec2 far_corner(RgGuiBox box) {
    return {box.x + box.width, box.y + box.height};
}

inline RgGuiBox box_of(const ImRect &rect) {
    return {rect.Min.x, rect.Min.y, rect.GetWidth(), rect.GetHeight()};
}

// Call it after each window begins. Edges are then smoothed over one pixel, and not one point.
inline void sharpen() {
    ImGui::GetWindowDrawList()->_FringeScale = 1 / gui().scale;
}

} // namespace rg
