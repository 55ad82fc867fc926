#include "editor/state.h"
#include "world/object.h"

// At full strength: radii of height a second, and how quickly the other brushes near their goal.
static const float rise_speed = 0.9F, blend_speed = 24;
static const float dab_spacing = 0.25F;        // Radii.
static const float least_dab_time = 1 / 90.0F; // So that a quick stroke leaves a mark too.
static const double farthest = 1e5;
enum { MOST_DABS = 24, RING_POINTS = 72 };

// For a layer that has no look of its own when it is first painted: earth, rock and sand.
static const char *const starting_colors[RG_TERRAIN_LAYERS] = {NULL, "#8a6a48", "#85868a", "#dccb9a"};

bool rg_sculpt_is_active(const RgEditor *editor) {
    const RgObject *active = rg_editor_object(editor, rg_selection_active(&editor->selection));
    return editor->view.sculpt.on && active && active->has_terrain;
}

void rg_sculpt_aim(RgEditor *editor) {
    RgSculpt *sculpt = &editor->view.sculpt;
    RgRay ray = rg_eye_ray(&editor->view.eye, editor->input.pointer);
    RgTerrainHit hit;
    sculpt->on_ground = rg_terrains_cast(rg_editor_sim(editor)->world, ray.from, ray.direction, farthest, &hit) &&
                        rg_selection_has(&editor->selection, rg_editor_id_of(editor, hit.terrain));
    if (sculpt->on_ground) sculpt->center = hit.point;
}

static RgBrushKind kind_of(const RgEditor *editor) {
    RgBrushKind kind = editor->view.sculpt.kind;
    if (!editor->input.shift || kind > RG_BRUSH_LOWER) return kind;
    return kind == RG_BRUSH_RAISE ? RG_BRUSH_LOWER : RG_BRUSH_RAISE;
}

static bool lacks_look(const RgTerrainSettings *settings, int layer) {
    return layer > 0 && !settings->layers[layer].picture[0] && settings->layers[layer].color.x < 0;
}

RgVec3 rg_sculpt_layer_color(const RgTerrainSettings *settings, int layer) {
    RgVec3 color = rg_terrain_layer_color(settings, layer);
    json_t *usual = lacks_look(settings, layer) ? json_string(starting_colors[layer]) : NULL;
    if (usual) rg_value_to_color(usual, &color);
    json_decref(usual);
    return color;
}

static bool dab(RgEditor *editor, RgDocId id, const RgBrush *brush, RgError *err) {
    const RgObject *object = rg_object_get(rg_doc_world(editor->doc), rg_doc_object(editor->doc, id));
    if (!object || !object->has_terrain) return true;
    bool needs_color = brush->kind == RG_BRUSH_PAINT && lacks_look(&object->settings.terrain, brush->layer);
    if (!rg_doc_sculpt(editor->doc, id, brush, err)) return false;
    if (!needs_color) return true;
    char name[32];
    snprintf(name, sizeof name, "terrain_layer_%d_color", brush->layer + 1);
    json_t *color = json_string(starting_colors[brush->layer]);
    bool ok = rg_doc_set_prop(editor->doc, &id, 1, name, color, err);
    json_decref(color);
    return ok;
}

void rg_sculpt_stroke(RgEditor *editor) {
    RgSculpt *sculpt = &editor->view.sculpt;
    if (!sculpt->on_ground) return;
    bool begins = !sculpt->has_touched;
    sculpt->has_touched = true;
    if (begins) {
        sculpt->last_dab = sculpt->center;
        sculpt->level = sculpt->center.y;
    }
    RgVec3 way = rg_point_sub(sculpt->center, sculpt->last_dab);
    float steps = hypotf(way.x, way.z) / (sculpt->radius * dab_spacing), count = glm_clamp(ceilf(steps), 1, MOST_DABS);
    float seconds =
        begins ? 2 * least_dab_time : fmaxf(editor->input.seconds, fminf(steps, count) * least_dab_time) / count;
    if (seconds <= 0) return;
    RgBrush brush = {kind_of(editor), .radius = sculpt->radius, .layer = sculpt->layer, .use_center = true};
    brush.strength = brush.kind <= RG_BRUSH_LOWER ? sculpt->strength * sculpt->radius * rise_speed * seconds
                                                  : 1 - expf(-sculpt->strength * blend_speed * seconds);
    rg_editor_gesture(editor, brush.kind == RG_BRUSH_PAINT ? "Paint Terrain" : "Sculpt Terrain");
    RgError err;
    for (int i = 1; i <= (int)count; i++) {
        brush.center = rg_point_lerp(sculpt->last_dab, sculpt->center, (float)i / count);
        brush.center.y = sculpt->level;
        RG_EACH (id, editor->selection.ids) rg_editor_check(editor, dab(editor, *id, &brush, &err), &err);
    }
    sculpt->last_dab = sculpt->center;
}

static RgPoint on_ground(const RgWorld *world, RgPoint place) {
    RgTerrainHit hit;
    return rg_terrains_ground(world, place.x, place.z, &hit) ? hit.point : place;
}

// An ellipse, laid on the ground. With no breadth it is a line across the ring, which shows the ground's shape.
static void draw_ring(const RgEditor *editor, RgVec2 radii, RgGuiColor color, float width) {
    bool is_line = radii.x == 0 || radii.y == 0;
    const RgWorld *world = rg_editor_sim(editor)->world;
    RgVec2 points[RING_POINTS];
    for (int i = 0; i < RING_POINTS; i++) {
        float angle = (is_line ? 1.0F : 2.0F) * GLM_PIf * (float)i / RING_POINTS - (radii.x == 0 ? GLM_PI_2f : 0);
        RgPoint place =
            rg_point_add(editor->view.sculpt.center, rg_vec3(radii.x * cosf(angle), 0, radii.y * sinf(angle)));
        if (!rg_eye_project(&editor->view.eye, on_ground(world, place), &points[i])) return;
    }
    rg_gui_lines(points, RING_POINTS, !is_line, color, width);
}

void rg_sculpt_show_ring(const RgEditor *editor) {
    const RgSculpt *sculpt = &editor->view.sculpt;
    RgGuiColor color =
        rg_faded(kind_of(editor) == RG_BRUSH_LOWER ? 0xffa06effU : 0x9adcffffU, 0.25F + 0.75F * sculpt->strength);
    float radius = sculpt->radius;
    const RgVec2 shapes[] = {{{radius, radius}}, {{radius / 2, radius / 2}}, {{radius, 0}}, {{0, radius}}};
    for (size_t i = 0; i < RG_COUNT(shapes); i++)
        draw_ring(editor, shapes[i], rg_faded(color, i ? 0.6F : 1), i ? 1.2F : 3);
    RgVec2 middle;
    if (!rg_eye_project(&editor->view.eye, on_ground(rg_editor_sim(editor)->world, sculpt->center), &middle)) return;
    rg_gui_circle(middle, 2.5F, color, 0);
    rg_gui_note("Brush", rg_square_at(middle, 2));
}
