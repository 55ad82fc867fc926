#include "editor/gui/icons.h"

#include <stdlib.h>
#include <string.h>

enum { MOST_NUMBERS = 48, ARC_POINTS = 14 };

// On a grid of 16. L is a line through points, P a closed one, and F a filled one. C is a circle and D a disc: x, y,
// radius. A is an arc: those, and then from and to in degrees, clockwise from the right.
// clang-format off
static const struct {
    const char *name, *shapes;
} icons[] = {
    {"component", "P 8 1.5 13.6 4.7 13.6 11.3 8 14.5 2.4 11.3 2.4 4.7 C 8 8 2.3"},
    {"empty", "L 8 9 8 2 L 8 9 14 12.5 L 8 9 2 12.5 D 8 9 1.6"},
    {"cube", "P 8 1.5 14 4.7 14 11.3 8 14.5 2 11.3 2 4.7 L 2 4.7 8 8 14 4.7 L 8 8 8 14.5"},
    {"sphere", "C 8 8 6.3 A 8 1.5 9.1 46 134"},
    {"capsule", "A 8 5.3 3.8 180 360 A 8 10.7 3.8 0 180 L 4.2 5.3 4.2 10.7 L 11.8 5.3 11.8 10.7"},
    {"cylinder", "A 8 10.5 8.5 234 306 A 8 -3.2 8.5 54 126 A 8 5.7 8.5 54 126 L 3 3.6 3 12.6 L 13 3.6 13 12.6"},
    {"cone", "L 2.5 12.3 8 1.5 13.5 12.3 A 8 5 9.15 53 127"},
    {"plane", "P 4.5 5 15 5 11.5 11.5 1 11.5"},
    {"quad", "P 2.5 2.5 13.5 2.5 13.5 13.5 2.5 13.5 L 2.5 13.5 13.5 2.5"},
    {"water", "A 8 10 4.5 -35 215 L 4.3 7.4 8 1.5 11.7 7.4"},
    {"prefab", "F 8 1 14 4.2 8 7.3 2 4.2 F 1.5 5.3 7.4 8.4 7.4 15 1.5 11.7 F 14.5 5.3 14.5 11.7 8.6 15 8.6 8.4"},
    {"level", "P 8 2 14.5 5.5 8 9 1.5 5.5 L 1.5 8.3 8 11.8 14.5 8.3 L 1.5 11 8 14.5 14.5 11"},
    {"light", "A 8 6 4.5 125 415 L 5.5 9.7 6 12 10 12 10.5 9.7 L 6.3 14.5 9.7 14.5"},
    {"sun", "C 8 8 3 L 8 1 8 3 L 8 13 8 15 L 1 8 3 8 L 13 8 15 8 L 3 3 4.4 4.4 L 11.6 11.6 13 13 L 3 13 4.4 11.6 L 11.6 4.4 13 3"},
    {"spot", "P 6 2 10 2 13 9 3 9 L 8 11.5 8 14.5 L 4.5 11.5 3 14 L 11.5 11.5 13 14"},
    {"camera", "P 1.5 4 10.5 4 10.5 12 1.5 12 L 10.5 7 14.5 4.5 14.5 11.5 10.5 9"},
    {"terrain", "P 1 13.5 6 3.5 9.2 9.5 11.2 6.5 15 13.5"},
    {"environment", "C 8 8 6.5 L 1.5 8 14.5 8 A 12.3 8 7.6 123 237 A 3.7 8 7.6 -57 57"},
    {"particles", "D 8 12.5 2 D 4 8.5 1.4 D 11.8 8 1.5 D 7.8 6 1.2 D 3 3.5 1 D 12.5 3 1 D 7.5 1.8 0.8"},
    {"sound", "P 2 6 5 6 8.5 2.8 8.5 13.2 5 10 2 10 A 8.5 8 3.3 -40 40 A 8.5 8 6 -45 45"},
    {"script", "L 5 4 1.5 8 5 12 L 11 4 14.5 8 11 12 L 9.2 2.8 6.8 13.2"},
    {"body", "C 9.5 9.5 4.7 L 1.5 5 3.5 7 L 5 1.5 7 3.5 L 1.8 1.8 4.6 4.6"},
    {"collider", "P 3 3 13 3 13 13 3 13 D 3 3 1.8 D 13 3 1.8 D 13 13 1.8 D 3 13 1.8"},
    {"joint", "C 4 12 2.3 C 12 4 2.3 L 5.7 10.3 10.3 5.7"},
    {"path", "D 3 13 2 L 3 13 9.5 11 6 5.5 11 3.7 C 13 3 1.8"},
    {"widget", "P 1.5 3 14.5 3 14.5 13 1.5 13 L 1.5 6 14.5 6 L 4 9.5 9 9.5"},
    {"settings", "L 2 4 14 4 L 2 8 14 8 L 2 12 14 12 D 10.5 4 1.9 D 5 8 1.9 D 9 12 1.9"},
    {"tag", "P 2 2 8 2 14.2 8.2 8.2 14.2 2 8 D 5.3 5.3 1.1"},
    {"move", "L 8 1.5 8 14.5 L 1.5 8 14.5 8 L 6 3.5 8 1.5 10 3.5 L 6 12.5 8 14.5 10 12.5 L 3.5 6 1.5 8 3.5 10 L 12.5 6 14.5 8 12.5 10"},
    {"rotate", "A 8 8 5.7 20 320 L 13 1.3 13 5 9.3 5"},
    {"scale", "P 2 9 7 9 7 14 2 14 L 8.5 7.5 14 2 L 9.5 2 14 2 14 6.5"},
    {"brush", "L 14 2 7.5 8.5 F 5.7 8.2 7.9 10.4 6.8 13.3 1.5 14.5 3.2 9.8"},
    {"snap", "A 8 8.5 5.5 0 180 A 8 8.5 2 0 180 L 2.5 8.5 2.5 2 6 2 6 8.5 L 10 8.5 10 2 13.5 2 13.5 8.5 L 2.5 5 6 5 L 10 5 13.5 5"},
    {"grid", "L 5.5 1.5 5.5 14.5 L 10.5 1.5 10.5 14.5 L 1.5 5.5 14.5 5.5 L 1.5 10.5 14.5 10.5"},
    {"play", "F 4 2.3 13.7 8 4 13.7"},
    {"stop", "F 3.3 3.3 12.7 3.3 12.7 12.7 3.3 12.7"},
    {"pause", "F 3.5 3 6.5 3 6.5 13 3.5 13 F 9.5 3 12.5 3 12.5 13 9.5 13"},
    {"step", "F 3 3 10.3 8 3 13 F 11 3 13 3 13 13 11 13"},
    {"undo", "L 5.5 2.5 2 6 5.5 9.5 L 2 6 10 6 A 10 9.75 3.75 -90 90 L 10 13.5 6.5 13.5"},
    {"redo", "L 10.5 2.5 14 6 10.5 9.5 L 14 6 6 6 A 6 9.75 3.75 90 270 L 6 13.5 9.5 13.5"},
    {"save", "P 2.5 2.5 11 2.5 13.5 5 13.5 13.5 2.5 13.5 L 5 13.5 5 9 11 9 11 13.5 L 5.5 2.5 5.5 5.7 9.5 5.7"},
    {"import", "L 8 1.5 8 10 L 4.8 7 8 10.2 11.2 7 L 2.5 10.5 2.5 13.5 13.5 13.5 13.5 10.5"},
    {"search", "C 6.8 6.8 4.3 L 10 10 14 14"},
    {"plus", "L 8 3 8 13 L 3 8 13 8"},
    {"close", "L 4 4 12 12 L 12 4 4 12"},
    {"check", "L 3.3 8.3 6.7 11.7 12.8 4.7"},
    {"minus", "L 4 8 12 8"},
    {"more", "D 8 3.3 1.3 D 8 8 1.3 D 8 12.7 1.3"},
    {"open", "L 4.5 6.3 8 9.8 11.5 6.3"},
    {"closed", "L 6.3 4.5 9.8 8 6.3 11.5"},
    {"up", "L 8 13.5 8 3 L 3.8 7 8 2.8 12.2 7"},
    {"eye", "A 8 12 8 210 330 A 8 4 8 30 150 D 8 8 2"},
    {"hidden", "A 8 3 8 30 150 L 8 11 8 13.3 L 4 10 2.6 12 L 12 10 13.4 12"},
    {"trash", "L 2.5 4 13.5 4 L 6 4 6 2 10 2 10 4 L 4 4 4.7 14 11.3 14 12 4"},
    {"folder", "F 1 2.5 6 2.5 8 5 1 5 F 1 4.3 15 4.3 15 13.5 1 13.5"},
    {"file", "P 3.5 1.5 9.5 1.5 13 5 13 14.5 3.5 14.5 L 9.5 1.5 9.5 5 13 5"},
    {"picture", "P 1.5 2.5 14.5 2.5 14.5 13.5 1.5 13.5 L 1.5 12 6 7.5 11.5 13.5 D 10.8 6 1.3"},
    {"list", "L 2 3.5 10 3.5 L 6 8 14 8 L 6 12.5 14 12.5 L 3 3.5 3 12.5"},
    {"console", "L 2.5 4 6.5 8 2.5 12 L 8 12.5 13.5 12.5"},
    {"game", "A 5 8.5 4 90 270 A 11 8.5 4 -90 90 L 5 4.5 11 4.5 L 5 12.5 11 12.5 L 3.5 8.5 7 8.5 L 5.25 6.7 5.25 10.3 D 11 8.5 1.2"},
    {"note", "C 8 8 6.3 L 8 7.2 8 11.5 D 8 4.9 0.95"},
    {"warning", "P 8 1.8 14.7 13.7 1.3 13.7 L 8 6 8 9.7 D 8 11.6 0.85"},
    {"error", "C 8 8 6.3 L 5.6 5.6 10.4 10.4 L 10.4 5.6 5.6 10.4"},
    {"gem", "F 4.3 2 11.7 2 15.3 6.2 0.7 6.2 F 0.9 7.2 15.1 7.2 8 15"},
};
// clang-format on

static void draw_shape(char kind, const float *numbers, int count, RgVec2 center, float size, RgGuiColor color) {
    float unit = size / 16, width = 1.3F * powf(unit, 0.6F);
    RgVec2 points[MOST_NUMBERS / 2] = {0};
    for (size_t i = 0; i < (size_t)count / 2; i++)
        points[i] = (RgVec2){{center.x + (numbers[2 * i] - 8) * unit, center.y + (numbers[2 * i + 1] - 8) * unit}};
    if (kind == 'F') rg_gui_polygon(points, count / 2, color);
    else if (kind == 'C' || kind == 'D')
        rg_gui_circle(points[0], numbers[2] * unit + (kind == 'C' ? 0.5F : 0), color, kind == 'C' ? width : 0);
    else if (kind != 'A') rg_gui_lines(points, count / 2, kind == 'P', color, width);
    else {
        RgVec2 middle = points[0];
        for (int i = 0; i < ARC_POINTS; i++) {
            float angle = glm_rad(glm_lerp(numbers[3], numbers[4], (float)i / (ARC_POINTS - 1)));
            points[i] = glms_vec2_muladds((RgVec2){{cosf(angle), sinf(angle)}}, numbers[2] * unit, middle);
        }
        rg_gui_lines(points, ARC_POINTS, false, color, width);
    }
}

void rg_icon_draw(const char *name, RgVec2 center, float size, RgGuiColor color) {
    size_t index = RG_COUNT(icons) - 1;
    while (index && strcmp(icons[index].name, name) != 0) index--;
    center = (RgVec2){{roundf(center.x), roundf(center.y)}};
    for (const char *at = icons[index].shapes; *at; at += strspn(at, " ")) {
        char kind = *at++, *end;
        float numbers[MOST_NUMBERS] = {0};
        int count = 0;
        for (; count < MOST_NUMBERS; count++, at = end) {
            numbers[count] = strtof(at, &end);
            if (end == at) break;
        }
        draw_shape(kind, numbers, count, center, size, color);
    }
}
