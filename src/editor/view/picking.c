// Selects with a click or a box.
#include "editor/state.h"
#include "world/object.h"
#include "world/skin.h"
#include "world/transform.h"

RgBox rg_view_bounds(const RgWorld *world, const RgObject *object, RgPoint origin) {
    const RgTerrain *terrain = object->has_terrain ? rg_terrain_of(world, object->id) : NULL;
    if (!terrain) return object->mesh ? rg_object_bounds(world, object, origin) : rg_box_empty();
    RgAffine place = rg_transform_affine(world, object->id);
    return rg_box_place(rg_terrain_bounds(terrain), &place, origin);
}

RgDocId rg_view_object_at(const RgEditor *editor, RgVec2 point) {
    const RgWorld *world = rg_editor_sim(editor)->world;
    RgDocId id = rg_marker_at(editor, point);
    RgPick pick;
    if (id || !rg_world_pick_among(world, editor->view.faces, rg_eye_ray(&editor->view.eye, point), NULL, NULL, &pick))
        return id;
    // What a script or a region made stands for the nearest object of the level above it.
    for (RgObjectId at = pick.object; at.generation && !id; at = rg_object_parent(world, at))
        id = rg_editor_id_of(editor, at);
    return id;
}

// What moves as one with it: a prefab's copy, or the body or the rig that it is a piece of.
static RgDocId whole_of(const RgDoc *doc, RgDocId id) {
    const RgWorld *world = rg_doc_world(doc);
    const RgObject *piece = rg_object_get(world, rg_doc_object(doc, id));
    RgDocId rig = piece && piece->joints ? rg_doc_parent(doc, id) : 0;
    for (RgDocId at = id; at; at = rg_doc_parent(doc, at)) {
        const RgObject *object = rg_object_get(world, rg_doc_object(doc, at));
        bool moves = object && object->settings.physics.body > RG_BODY_STATIC;
        if (moves || at == rig) id = at;
        if (moves) break;
    }
    while (rg_doc_is_part(doc, id) && rg_doc_parent(doc, id)) id = rg_doc_parent(doc, id);
    return id;
}

// The first click takes the whole, and the next takes the part.
void rg_view_select_at(RgEditor *editor, RgVec2 point) {
    RgSelection *selection = &editor->selection;
    RgDocId part = rg_view_object_at(editor, point), whole = whole_of(editor->doc, part);
    if (editor->input.ctrl) rg_selection_toggle(selection, whole);
    else if (editor->input.shift) rg_selection_add(selection, whole);
    else
        rg_selection_set(selection, rg_doc_is_under(editor->doc, rg_selection_active(selection), whole) ? part : whole);
    editor->hierarchy.reveal = rg_selection_active(selection);
}

// Its middle is in the box, and it is not much larger, as the floor under a few crates would be.
static bool is_within(const RgEditor *editor, const RgObject *object, RgGuiBox box) {
    const RgWorld *world = rg_editor_sim(editor)->world;
    RgPoint origin = rg_transform_position(world, object->id);
    RgBox bounds = rg_view_bounds(world, object, origin);
    bool has_size = !rg_box_is_empty(bounds);
    if (!object->active || (has_size ? !object->settings.visible : !rg_marker_is_shown(editor, object))) return false;
    if (!has_size) bounds = (RgBox){0};
    RgPoint center = rg_point_add(origin, rg_box_center(bounds));
    RgVec2 point;
    return rg_eye_project(&editor->view.eye, center, &point) && rg_holds(box, point) &&
           glms_vec3_max(rg_box_half_size(bounds)) <
               fmaxf(box.width, box.height) * rg_eye_meters_a_point(&editor->view.eye, center);
}

void rg_view_select_within(RgEditor *editor, RgGuiBox box) {
    if (!editor->input.ctrl && !editor->input.shift) rg_selection_clear(&editor->selection);
    for (uint32_t i = rg_doc_count(editor->doc); i--;) {
        RgDocId id = rg_doc_at(editor->doc, i);
        const RgObject *object = rg_editor_object(editor, id);
        if (object && is_within(editor, object, box)) rg_selection_add(&editor->selection, whole_of(editor->doc, id));
    }
    editor->hierarchy.reveal = rg_selection_active(&editor->selection);
}
