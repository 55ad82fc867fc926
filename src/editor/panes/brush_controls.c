// The top of the Terrain card.
#include "editor/panes/cards.h"
#include "editor/shell/actions.h"

static void show_amount(const char *label, const char *help, float *amount, RgNumberLook look) {
    RgGuiBox row = rg_card_row();
    double value = round(*amount * 100.0) / 100;
    rg_gui_push(label);
    rg_card_label(&row, (RgLabel){label, help});
    if (rg_number_field("Value", row, &value, look).changed) *amount = (float)value;
    rg_gui_pop();
}

static void show_layers(RgSculpt *sculpt, const RgTerrainSettings *settings) {
    RgGuiBox row = rg_card_row();
    rg_gui_push("Layer");
    rg_card_label(&row, (RgLabel){"Layer", "What is painted. Its picture and its color are below."});
    for (int layer = 0; layer < RG_TERRAIN_LAYERS; layer++) {
        RgGuiBox box = rg_cut_left(&row, roundf((row.width + 3) / (float)(RG_TERRAIN_LAYERS - layer)) - 3);
        rg_cut_left(&row, 3);
        if (rg_button((char[]){(char)('1' + layer), 0}, box, (RgButtonLook){.on = layer == sculpt->layer}))
            sculpt->layer = layer;
        if (!settings->layers[layer].picture[0])
            rg_gui_fill(rg_inset(rg_cut_left(&box, 12), 3, 4), rg_gui_color_of(rg_sculpt_layer_color(settings, layer)),
                        2);
    }
    rg_gui_pop();
}

void rg_brush_controls(RgEditor *editor) {
    static const char *const brushes[][2] = {{"Raise", "Shift lowers."},
                                             {"Lower", "No lower than the terrain's own position. Shift raises."},
                                             {"Smooth", "Evens out bumps."},
                                             {"Flatten", "To the height where the stroke began."},
                                             {"Paint", "One of four layers."}};
    RgSculpt *sculpt = &editor->view.sculpt;
    rg_action_button(editor, "Sculpt", rg_inset(rg_gui_row(0, RG_ROW + 8), RG_PAD + 2, 3),
                     (RgButtonLook){"brush", "Sculpt"});
    const RgObject *object = rg_editor_object(editor, rg_selection_active(&editor->selection));
    if (!sculpt->on || !object) return;
    RgGuiBox row = rg_inset(rg_gui_row(0, RG_ROW + 6), RG_PAD + 2, 3);
    for (size_t kind = 0; kind < RG_COUNT(brushes); kind++) {
        size_t left = RG_COUNT(brushes) - kind;
        RgGuiBox box = rg_cut_left(&row, roundf((row.width + 2) / (float)left) - 2);
        rg_cut_left(&row, 2);
        if (rg_button(brushes[kind][0], box, (RgButtonLook){.help = brushes[kind][1], .on = kind == sculpt->kind}))
            sculpt->kind = (RgBrushKind)kind;
    }
    show_amount("Radius", "[ and ] change it too.", &sculpt->radius,
                (RgNumberLook){RG_LEAST_BRUSH, RG_GREATEST_BRUSH, 0.1, "m"});
    show_amount("Strength", "The ring is fainter as it is weaker.", &sculpt->strength, (RgNumberLook){0.01, 1, 0.01});
    if (sculpt->kind == RG_BRUSH_PAINT) show_layers(sculpt, &object->settings.terrain);
    RgGuiBox rule = rg_gui_row(0, 11);
    rg_gui_fill(rg_inset(rule, RG_PAD, 5), RG_THEME_HOVER, 0);
}
