// What the editor remembers between runs, in the user's editor.json; and the graphics card, in settings.json.
#pragma once
#include "platform/card.h"

typedef struct {
    float left_width, right_width, bottom_height; // Points.
    bool grid, icons, local, snap;
    float move_step, turn_step, scale_step; // Meters, degrees and a factor.
    float zoom;                             // Multiplies the display's scale.
    RgCardChoice card;
} RgPreferences;

RgPreferences rg_preferences_default(void);
RgPreferences rg_preferences_read(RgReport *report);
bool rg_preferences_write(const RgPreferences *preferences, RgError *err);
bool rg_preferences_write_card(RgCardChoice card, RgError *err); // Keeps the file's other settings.
