// The Scene view's camera, and the way between the world and the view's points.
#pragma once
#include "editor/gui/bridge.h"
#include "world/pick.h"

// It looks at `pivot` from `distance` meters away.
typedef struct {
    RgPoint pivot;
    float yaw, pitch; // Degrees.
    float distance;
    bool orthographic;
} RgViewCamera;

// That camera, worked out for one frame.
typedef struct {
    RgPoint origin;
    RgVec3 right, up, forward;
    RgCamera lens;
    RgGuiBox box;
} RgEye;

RgEye rg_eye_of(const RgViewCamera *camera, RgGuiBox box);
RgAffine rg_eye_placement(const RgEye *eye);
bool rg_eye_project(const RgEye *eye, RgPoint place, RgVec2 *point); // False if it is behind the eye.
RgRay rg_eye_ray(const RgEye *eye, RgVec2 point);
float rg_eye_meters_a_point(const RgEye *eye, RgPoint place);
RgVec3 rg_eye_toward(const RgEye *eye, RgPoint place); // Unit length, away from the eye.
void rg_eye_draw_line(const RgEye *eye, RgPoint from, RgPoint to, RgGuiColor color, float width);
// Around `center`, through the ends of `across` and `along`.
void rg_eye_draw_ring(const RgEye *eye, RgPoint center, RgVec3 across, RgVec3 along, RgGuiColor color, float width);
bool rg_ray_meets_plane(RgRay ray, RgPoint on_plane, RgVec3 normal, RgPoint *hit);

void rg_camera_orbit(RgViewCamera *camera, RgVec2 degrees);
void rg_camera_look(RgViewCamera *camera, RgVec2 degrees); // Turns where it stands.
void rg_camera_aim(RgViewCamera *camera, RgVec3 forward);
void rg_camera_zoom(RgViewCamera *camera, float notches);
void rg_camera_frame(RgViewCamera *camera, RgPoint center, float radius);
