// What the Inspector's cards share.
#pragma once
#include "editor/state.h"

// card.c

typedef struct {
    const char *title, *icon;
    const char *help; // May be NULL.
    RgGuiColor color; // Of the icon. 0 is plain.
    bool starts_folded, has_menu;
} RgCard;

// Each begin opens a scope that the end closes, whether or not it is unfolded, which it returns.
bool rg_card_begin(RgEditor *editor, RgCard card);
bool rg_card_begin_menu(void); // Just after that. As rg_gui_begin_popup.
void rg_card_end(bool unfolded);
bool rg_card_group(RgEditor *editor, const char *title, uint64_t card); // A heading. Returns whether it is unfolded.

RgGuiBox rg_card_row(void);

// All but the text may be left out.
typedef struct {
    const char *text, *help;
    const char *name;    // Over the help, in place of the text.
    const char *undoing; // The item of its menu.
    bool is_set;         // It is marked.
    float width;
} RgLabel;

// Takes its room off the row. Returns whether the user chose `undoing`.
bool rg_card_label(RgGuiBox *row, RgLabel label);

// field.c

typedef struct {
    const RgProp *row;
    const char *name;    // That the label is made from.
    const json_t *value; // Null while it is unset.
    bool mixed, is_set;  // The second is whether the level gives it.
    bool is_free;        // No schema describes it, so what is typed is JSON if it parses.
    bool needs_choice;   // "none" would take its card away.
    const char *undoing; // What its menu calls setting it to NULL. NULL is "Reset".
} RgField;

// Returns whether it was changed. `*value` is then a new reference, or NULL to reset it.
bool rg_field_show(RgEditor *editor, const RgField *field, json_t **value);
void rg_field_label(char *out, size_t size, const char *name); // "spot_size" as "Spot Size".
json_t *rg_field_parse(const char *typed);                     // JSON if it parses, else text. A new reference.

// The cards.

void rg_transform_card(RgEditor *editor);
void rg_component_cards(RgEditor *editor);
void rg_object_card(RgEditor *editor);
const char *rg_component_title(const RgComponentType *type);
const char *rg_component_icon(const RgComponentType *type);
void rg_brush_controls(RgEditor *editor);
void rg_script_cards(RgEditor *editor);
void rg_properties_card(RgEditor *editor);

// script_props.c: the `prop(:name, default)` calls in Ruby source, as {name: {"default":, "help":}}. A new reference.
json_t *rg_script_props(const char *source);
char *rg_script_superclass(const char *source); // Of its first class that has one, or NULL. The caller frees it.
