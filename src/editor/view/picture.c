// Has the game's renderer draw the Scene or the Game view, and only when something in it has changed.
#include "editor/state.h"
#include "physics/outlines.h"
#include "world/environment.h"
#include "world/object.h"
#include "world/particles.h"
#include "world/transform.h"

// Frames after a change: the capture of the surroundings takes a face in each, and temporal anti-aliasing more.
enum { CAPTURE_FRAMES = 7, TEMPORAL_FRAMES = 20 };
enum { MOST_PATH_LINES = 4000 };

static const RgVec3 outline_color = {{1, 0.32F, 0.02F}};
static const RgVec4 walkable_color = {{0, 0.3F, 1, 0.4F}};
static const double toward_eye = 0.004;     // A share of the distance, so that a line shows on its own surface.
static const double particle_seconds = 1.5; // For which particles move after an edit.

void rg_view_show_picture(RgEditor *editor, RgGuiBox box) {
    rg_gui_picture(box, &editor->view.picture, true);
}

void rg_view_show_paths(const RgEditor *editor) {
    const RgSceneView *view = &editor->view;
    for (uint32_t i = 0; i < view->paths.count && i < MOST_PATH_LINES; i++)
        rg_eye_draw_line(&view->eye, view->paths.items[i].from, view->paths.items[i].to, 0xffd83cffU, 3);
    if (view->paths.count) rg_gui_note("Paths", view->box);
}

// Particles run while their emitter is selected, and for long enough after an edit to follow it.
void rg_view_animate(RgEditor *editor) {
    RgSceneView *view = &editor->view;
    RgWorld *world = rg_doc_world(editor->doc);
    if (rg_doc_playing(editor->doc)) return;
    bool edited = view->particles_revision != rg_doc_revision(editor->doc), runs = false;
    view->particles_revision = rg_doc_revision(editor->doc);
    if (edited) view->particles_until = view->seconds + particle_seconds;
    RG_EACH (emitter, *rg_world_emitters(world))
        runs |= view->seconds < view->particles_until || (!emitter->owner.generation && emitter->particles.count) ||
                rg_selection_has(&editor->selection, rg_doc_id_of(editor->doc, emitter->owner));
    if (!runs && !edited) return;
    rg_particles_step(world, editor->input.seconds);
    view->seconds += editor->input.seconds;
}

static uint64_t signature_of(const RgEditor *editor) {
    const RgSceneView *view = &editor->view;
    const RgViewCamera *camera = &view->camera;
    const RgSim *sim = rg_editor_sim(editor);
    const uint64_t counts[] = {rg_doc_revision(editor->doc),
                               editor->selection.revision,
                               editor->files_revision,
                               view->scenery_revision,
                               (uintptr_t)sim,
                               sim->steps,
                               (uint64_t)view->width,
                               (uint64_t)view->height,
                               editor->shows_game,
                               editor->preferences.grid,
                               view->shows_colliders,
                               view->shows_navigation,
                               view->sculpt.on,
                               editor->in_gesture,
                               camera->orthographic};
    const double numbers[] = {camera->pivot.x, camera->pivot.y,  camera->pivot.z, camera->yaw,
                              camera->pitch,   camera->distance, view->seconds,   editor->playing.owed};
    return rg_hash_bytes(rg_hash_bytes(0, counts, sizeof counts), numbers, sizeof numbers);
}

// Settling waits while the user is busy, so that a slow renderer does not hold the interface up.
bool rg_view_needs_drawing(const RgEditor *editor) {
    return signature_of(editor) != editor->view.drawn_signature ||
           (editor->view.frames_to_settle && editor->input.now - editor->input.last_event_at > 0.15);
}

// The way that the first selected object would walk to the second.
static void add_path(RgEditor *editor, const RgSim *sim, RgNavSize size) {
    const RgDocIds *ids = &editor->selection.ids;
    const RgObject *from = ids->count == 2 ? rg_editor_object(editor, ids->items[0]) : NULL;
    const RgObject *to = from ? rg_editor_object(editor, ids->items[1]) : NULL;
    const RgNavPoints *path = to ? rg_nav_path(sim->nav, size, rg_transform_position(sim->world, from->id),
                                               rg_transform_position(sim->world, to->id), true)
                                 : NULL;

    for (uint32_t i = 1; path && i < path->count; i++)
        RG_PUSH(editor->view.paths, (RgDebugLine){path->items[i - 1], path->items[i]});
}

// A game's own mesh is only read, so that looking never changes how it plays.
static void add_navigation(RgEditor *editor, const RgSim *sim, float reach) {
    RgSceneView *view = &editor->view;
    if (!rg_doc_playing(editor->doc) && !editor->in_gesture) {
        const RgObject *walker =
            editor->selection.ids.count ? rg_editor_object(editor, editor->selection.ids.items[0]) : NULL;
        RgNavSize size = rg_nav_size_of(walker && walker->settings.nav.agent ? &walker->settings : NULL);
        rg_nav_build(sim->nav, size, view->camera.pivot, reach);
        add_path(editor, sim, size);
    }
    rg_nav_sketch(sim->nav, view->camera.pivot, reach, (RgNavSketch){&view->lines, &view->paths, &view->walkable});
}

static void gather_lines(RgEditor *editor, const RgSim *sim) {
    RgSceneView *view = &editor->view;
    float reach = glm_clamp(view->camera.distance * 1.5F, 30, 80);
    view->lines.count = view->paths.count = view->walkable.count = 0;
    if (view->shows_colliders && !rg_doc_playing(editor->doc)) rg_physics_sync(sim->physics);
    if (view->shows_colliders) rg_physics_outline(sim->physics, view->camera.pivot, reach, &view->lines);
    if (view->shows_navigation) add_navigation(editor, sim, reach);
    RG_EACH (line, view->lines) {
        line->from = rg_point_lerp(line->from, view->eye.origin, toward_eye);
        line->to = rg_point_lerp(line->to, view->eye.origin, toward_eye);
    }
}

static RgToolView tool_view(RgEditor *editor) {
    RgSceneView *view = &editor->view;
    const RgEye *eye = &view->eye;
    view->highlights.count = 0;
    bool sculpts = rg_sculpt_is_active(editor);
    RG_EACH (id, editor->selection.ids) {
        const RgObject *object = rg_editor_object(editor, *id);
        if (object && !sculpts) RG_PUSH(view->highlights, (RgHighlight){object->id, outline_color});
    }
    float decades = fmaxf(log10f(fmaxf(view->camera.distance, fabsf((float)eye->origin.y) / 4)) - 1, -2);
    return (RgToolView){true,
                        eye->lens,
                        rg_eye_placement(eye),
                        view->highlights,
                        editor->preferences.grid ? powf(10, floorf(decades)) : 0,
                        decades - floorf(decades),
                        {view->walkable.items, view->walkable.count, walkable_color}};
}

void rg_view_draw(RgEditor *editor) {
    RgSceneView *view = &editor->view;
    RgSim *sim = rg_editor_sim(editor);
    bool plays = rg_doc_playing(editor->doc), runs = plays && !editor->playing.paused;
    if (!runs || !sim->steps) rg_display_observe(editor->display, sim->world); // Each step does it otherwise.
    float blend = runs ? (float)fmin(editor->playing.owed / RG_STEP_SECONDS, 1) : 1;
    RgPicture picture = {sim->world,
                         plays ? sim->clock_before + (sim->clock - sim->clock_before) * blend : view->seconds, blend,
                         &sim->player_options.now};
    RgViewArea area = {0, 0, view->width, view->height};
    RgToolView tool;
    if (editor->shows_game) {
        picture.screen = &sim->game->config.screen;
        area = rg_screen_area(picture.screen, view->width, view->height);
        picture.overlay = rg_ui_draw(sim->ui, area.width, area.height, blend);
    } else {
        gather_lines(editor, sim);
        tool = tool_view(editor);
        picture.tool = &tool;
        picture.debug_lines = &view->lines;
    }
    view->picture = *rg_display_draw_texture(editor->display, &picture, area.width, area.height);
    bool is_temporal = rg_world_environment(sim->world)->antialias == RG_ANTIALIAS_TEMPORAL;
    uint64_t signature = signature_of(editor);
    if (signature == view->drawn_signature) view->frames_to_settle--;
    else view->frames_to_settle = is_temporal ? TEMPORAL_FRAMES : CAPTURE_FRAMES;
    view->drawn_signature = signature;
}
