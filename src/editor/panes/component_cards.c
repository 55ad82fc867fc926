// A card for each component, made from its schema rows. The tables here only arrange those: a row that they do not
// name is shown at the top of its card.
#include <string.h>

#include "asset/json.h"
#include "base/text.h"
#include "editor/panes/cards.h"
#include "world/object.h"
#include "world/particles.h"

static const struct {
    const char *type, *title, *icon;
} looks[] = {{"MeshRenderer", "Mesh", "cube"},
             {"Light", "Light", "light"},
             {"Camera", "Camera", "camera"},
             {"Body", "Physics", "body"},
             {"Collider", "Collider", "collider"},
             {"Joint", "Joint", "joint"},
             {"Agent", "Agent", "path"},
             {"Emitter", "Particles", "particles"},
             {"Sound", "Sound", "sound"},
             {"UIElement", "UI Element", "widget"},
             {"Terrain", "Terrain", "terrain"},
             {"Region", "Region", "level"},
             {"Environment", "Environment", "environment"}};

// Folded at first. `rows` is a list of patterns, and the first group that matches has the row.
static const struct {
    const char *type, *title, *rows;
} groups[] = {
    {"MeshRenderer", "More Textures", "*_texture, texture_scale"},
    {"MeshRenderer", "Emission", "emission*"},
    {"MeshRenderer", "Coat", "coat*"},
    {"MeshRenderer", "Transparency", "opacity, alpha, transmission, transparency, double_sided"},
    {"MeshRenderer", "Rendering",
     "shadow_strength, lit, shader, visible*, tint, outline, cast_shadow, variant, sway, render_layer"},
    {"Camera", "Added View", "camera_*"},
    {"Joint", "Motor", "joint_motor_*"},
    {"Joint", "Breaking", "joint_break_*"},
    {"Emitter", "Motion", "particle_spread, particle_variation, particle_gravity, particle_drag, particle_spin"},
    {"Emitter", "Texture", "particle_texture, particle_columns, particle_rows, particle_frame_rate, particle_softness"},
    {"Terrain", "Layer 1", "terrain_layer_1*"},
    {"Terrain", "Layer 2", "terrain_layer_2*"},
    {"Terrain", "Layer 3", "terrain_layer_3*"},
    {"Terrain", "Layer 4", "terrain_layer_4*"},
    {"Terrain", "Cliffs", "terrain_cliff_*"},
    {"Terrain", "Source", "terrain, terrain_paint, terrain_samples, terrain_detail"},
    {"Environment", "Grading", "bloom, vignette, contrast, saturation, grain, aberration, glow_limit"},
    {"Environment", "Shadows", "shadow*, light_shadows, ambient_occlusion"},
    {"Environment", "Baked Light", "bake*"},
    {"Environment", "Quality", "msaa, antialias, reflections, light_units"},
};

// These rows do nothing unless another has one of the values.
static const struct {
    const char *type, *rows, *other, *values;
} conditions[] = {
    {"MeshRenderer", "wave*, absorption_*, foam_width, refraction, water_depth", "water", "true"},
    {"Light", "spot_*", "kind", "spot"},
    {"Light", "range", "kind", "point, spot"},
    {"Camera", "height", "orthographic", "true"},
    {"Camera", "field_of_view", "orthographic", "false"},
    {"Body", "vehicle_*", "body", "vehicle"},
    {"Body", "step_height, slope_limit", "body", "character"},
    {"Body", "buoyancy", "body", "dynamic, vehicle"},
    {"Joint", "joint_min, joint_max, joint_motor_*", "joint", "hinge, slider"},
    {"Joint", "joint_length", "joint", "rope"},
    {"Joint", "joint_swing, joint_twist", "joint", "ball"},
};

typedef struct {
    RgEditor *editor;
    const RgComponentType *type; // NULL for the rows that no component has.
    RgComponentFields fields;
    const char *material;
} Card;

// A pattern may have one star, which stands for any letters.
static bool matches(const char *patterns, const char *name) {
    size_t length = strlen(name);
    for (RgSpan item; rg_text_next_item(&patterns, &item);) {
        const char *star = memchr(item.start, '*', (size_t)item.length);
        size_t head = (size_t)(star ? star - item.start : item.length),
               tail = star ? (size_t)item.length - head - 1 : 0;
        if ((star ? head + tail <= length : head == length) && strncmp(name, item.start, head) == 0 &&
            strncmp(name + length - tail, item.start + item.length - tail, tail) == 0)
            return true;
    }
    return false;
}

static bool is_type(const Card *card, const char *name) {
    return card->type && strcmp(card->type->name, name) == 0;
}

static size_t look_of(const RgComponentType *type) {
    size_t index = 0;
    while (index < RG_COUNT(looks) && strcmp(looks[index].type, type->name) != 0) index++;
    return index;
}

const char *rg_component_title(const RgComponentType *type) {
    return look_of(type) < RG_COUNT(looks) ? looks[look_of(type)].title : type->name;
}

const char *rg_component_icon(const RgComponentType *type) {
    return look_of(type) < RG_COUNT(looks) ? looks[look_of(type)].icon : "component";
}

static json_t *read_one(const Card *card, RgDocId id, const RgComponentField *field) {
    const RgDoc *doc = card->editor->doc;
    const RgObject *object = rg_object_get(rg_doc_world(doc), rg_doc_object(doc, id));
    if (!object) return NULL;
    if (!card->type) return rg_prop_read(field->row, &object->settings);
    // An emitter's defaults are its preset's.
    const RgEmitter *emitter = rg_emitter_of(rg_doc_world(doc), object->id);
    if (emitter && rg_schema_find(&rg_emitter_schema, field->row->name) == field->row)
        return rg_prop_read(field->row, &emitter->settings);
    return rg_doc_field(doc, id, (RgDocField){card->type, field->name, card->material});
}

// [value, mixed], kept until the selection or the document changes.
static const json_t *read_all(const Card *card, const RgComponentField *field) {
    RgInspector *inspector = &card->editor->inspector;
    char key[160];
    snprintf(key, sizeof key, "%s %u %s", card->type ? card->type->name : "", inspector->material, field->row->name);
    json_t *known = json_object_get(inspector->values, key);
    if (known) return known;
    json_t *value = read_one(card, inspector->kinds.items[0], field);
    bool mixed = false;
    for (uint32_t i = 1; !mixed && i < inspector->kinds.count; i++) {
        json_t *other = read_one(card, inspector->kinds.items[i], field);
        mixed = !json_equal(value, other);
        json_decref(other);
    }
    json_object_set_new(inspector->values, key, known = json_pack("[o?b]", value, mixed));
    return known;
}

static bool has_effect(const Card *card, const RgProp *row) {
    for (size_t i = 0; i < RG_COUNT(conditions); i++) {
        if (!is_type(card, conditions[i].type) || !matches(conditions[i].rows, row->name)) continue;
        RG_EACH (other, card->fields) {
            if (strcmp(other->row->name, conditions[i].other) != 0) continue;
            const json_t *value = json_array_get(read_all(card, other), 0);
            return rg_text_lists(conditions[i].values, json_is_string(value) ? json_string_value(value)
                                                       : json_is_true(value) ? "true"
                                                                             : "false");
        }
    }
    return true;
}

static size_t group_of(const Card *card, const RgProp *row) {
    size_t index = 0;
    while (index < RG_COUNT(groups) && !(is_type(card, groups[index].type) && matches(groups[index].rows, row->name)))
        index++;
    return index;
}

static void show_field(const Card *card, const RgComponentField *field) {
    RgEditor *editor = card->editor;
    const RgDocIds *ids = &editor->selection.ids;
    const RgPlanItem *item = rg_doc_item(editor->doc, rg_selection_active(&editor->selection));
    bool leads = card->type && card->type->lead && strcmp(card->type->lead, field->row->name) == 0;
    if (!item || (leads && field->row->type == RG_PROP_FLAG)) return;
    const json_t *read = read_all(card, field);
    const json_t *written = field->home == RG_HOME_PROPS  ? item->props
                            : field->home == RG_HOME_MESH ? item->mesh_values
                                                          : NULL;
    RgField shown = {field->row,
                     field->name,
                     json_array_get(read, 0),
                     json_is_true(json_array_get(read, 1)),
                     rg_json_member(written, field->row->name),
                     .needs_choice = leads};
    json_t *value;
    if (!rg_field_show(editor, &shown, &value)) return;
    RgError err;
    bool ok = card->type ? rg_doc_set_field(editor->doc, ids->items, ids->count,
                                            (RgDocField){card->type, field->name, card->material}, value, &err)
                         : rg_doc_set_prop(editor->doc, ids->items, ids->count, field->name, value, &err);
    rg_editor_check(editor, ok, &err);
    json_decref(value);
}

static void show_fields(const Card *card) {
    for (size_t i = 0; i <= RG_COUNT(groups); i++) {
        size_t group = i ? i - 1 : RG_COUNT(groups);
        bool has_heading = !i;
        if (i && !is_type(card, groups[group].type)) continue;
        RG_EACH (field, card->fields) {
            if (group_of(card, field->row) != group || !has_effect(card, field->row)) continue;
            if (!has_heading && !rg_card_group(card->editor, groups[group].title, rg_hash_text(0, groups[group].type)))
                break;
            has_heading = true;
            show_field(card, field);
        }
    }
}

// The caller frees the name, which is NULL for all of them.
static char *choose_material(RgEditor *editor) {
    RgDocId active = rg_selection_active(&editor->selection);
    uint32_t *chosen = &editor->inspector.material;
    if (editor->selection.ids.count > 1 || !rg_doc_material(editor->doc, active, 1)) return NULL;
    const char *name = *chosen ? rg_doc_material(editor->doc, active, *chosen - 1) : NULL, *other;
    RgGuiBox row = rg_card_row();
    rg_gui_push("Material");
    rg_card_label(&row, (RgLabel){"Material", "Which of the mesh's materials the fields below show and change."});
    if (rg_dropdown("Value", row, name ? name : "All")) {
        if (rg_gui_menu_item("All", NULL, !name, true)) *chosen = 0;
        for (uint32_t i = 0; (other = rg_doc_material(editor->doc, active, i)); i++)
            if (rg_gui_menu_item(other, NULL, *chosen == i + 1, true)) *chosen = i + 1;
        rg_gui_end_popup();
    }
    rg_gui_pop();
    name = *chosen ? rg_doc_material(editor->doc, active, *chosen - 1) : NULL;
    return name ? rg_copy_text(name) : NULL;
}

static void show_card(RgEditor *editor, const RgComponentType *type) {
    const RgDocIds *ids = &editor->selection.ids;

    bool unfolded = rg_card_begin(
             editor, (RgCard){rg_component_title(type), rg_component_icon(type), type->help, .has_menu = true}),
         removed = false;
    if (rg_card_begin_menu()) {
        removed = rg_gui_menu_item("Remove Component", NULL, false, true);
        rg_gui_end_popup();
    }
    if (unfolded) {
        Card card = {editor, type};
        char *material = is_type(&card, "MeshRenderer") ? choose_material(editor) : NULL;
        card.material = material;
        if (is_type(&card, "Terrain")) rg_brush_controls(editor);
        rg_component_fields(type, &card.fields);
        show_fields(&card);
        free(card.fields.items);
        free(material);
    }
    rg_card_end(unfolded);
    RgError err;
    if (removed)
        rg_editor_check(editor, rg_doc_remove_component(editor->doc, ids->items, ids->count, type, &err), &err);
}

static bool all_have(const RgEditor *editor, const RgComponentType *type) {
    RG_EACH (id, editor->inspector.kinds)
        if (!rg_doc_has_component(editor->doc, *id, type)) return false;
    return true;
}

void rg_component_cards(RgEditor *editor) {
    for (const RgComponentType *type = rg_component_types; type->name; type++) {
        // A body's card has all of a collider's fields.
        bool is_covered = strcmp(type->name, "Collider") == 0 && all_have(editor, rg_component_type_find("Body"));
        if (!is_covered && strcmp(type->name, "Script") != 0 && all_have(editor, type)) show_card(editor, type);
    }
}

void rg_object_card(RgEditor *editor) {
    bool unfolded = rg_card_begin(
        editor, (RgCard){"Object", "tag", "Its tags, and what prefabs, agents, the pointer and the bake make of it.",
                         .starts_folded = true});
    RgComponentFields taken = {0};
    Card card = {editor};
    for (const RgComponentType *type = rg_component_types; unfolded && type->name; type++)
        rg_component_fields(type, &taken);
    for (const RgProp *row = rg_object_schema.rows; unfolded && row < rg_object_schema.rows + rg_object_schema.count;
         row++) {
        bool is_taken = false;
        RG_EACH (field, taken) is_taken |= field->row == row;
        if (!is_taken) RG_PUSH(card.fields, (RgComponentField){row->name, row, RG_HOME_PROPS});
    }
    show_fields(&card);
    free(taken.items);
    free(card.fields.items);
    rg_card_end(unfolded);
}
