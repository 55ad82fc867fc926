// Convex hulls, to a few centimeters: the farthest point outside is added until none is left.
#include "nav/state.h"

enum { MOST_CORNERS = 96 };

typedef struct {
    uint32_t corners[3];
    RgVec3 normal;
} Face;

typedef struct {
    uint32_t from, to;
} Edge;

typedef struct {
    const RgVec3 *points;
    RgVec3 inside;
    RG_ARRAY(Face) faces;
    RG_ARRAY(Edge) rim;
} Hull;

static void add_face(Hull *hull, uint32_t a, uint32_t b, uint32_t c) {
    RgVec3 first = hull->points[a];
    RgVec3 normal = glms_vec3_cross(glms_vec3_sub(hull->points[b], first), glms_vec3_sub(hull->points[c], first));
    normal = glms_vec3_divs(normal, fmaxf(glms_vec3_norm(normal), 1e-30F));
    bool inward = glms_vec3_dot(normal, glms_vec3_sub(hull->inside, first)) > 0;
    RG_PUSH(hull->faces, inward ? (Face){{a, c, b}, glms_vec3_negate(normal)} : (Face){{a, b, c}, normal});
}

static float height_over(const Hull *hull, const Face *face, RgVec3 point) {
    return glms_vec3_dot(face->normal, glms_vec3_sub(point, hull->points[face->corners[0]]));
}

static void toggle_edge(Hull *hull, Edge edge) {
    for (uint32_t i = 0; i < hull->rim.count; i++) {
        if (hull->rim.items[i].from != edge.to || hull->rim.items[i].to != edge.from) continue;
        RG_SWAP_REMOVE(hull->rim, i);
        return;
    }
    RG_PUSH(hull->rim, edge);
}

static void add_corner(Hull *hull, uint32_t corner, float tolerance) {
    hull->rim.count = 0;
    for (uint32_t i = hull->faces.count; i-- > 0;) {
        Face face = hull->faces.items[i];
        if (height_over(hull, &face, hull->points[corner]) <= tolerance) continue;
        for (int side = 0; side < 3; side++)
            toggle_edge(hull, (Edge){face.corners[side], face.corners[(side + 1) % 3]});
        RG_SWAP_REMOVE(hull->faces, i);
    }
    RG_EACH (edge, hull->rim) add_face(hull, edge->from, edge->to, corner);
}

// Each corner is the farthest from the point, the line or the plane of those before it. Returns the hull's length, or
// 0 if it is flat.
static float find_first_corners(const RgVec3 *points, uint32_t count, uint32_t corners[4]) {
    corners[0] = 0;
    for (uint32_t i = 1; i < count; i++)
        if (points[i].x < points[corners[0]].x) corners[0] = i;
    RgVec3 axes[3];
    float length = 0;
    for (int known = 0; known < 3; known++) {
        float farthest = 0;
        for (uint32_t i = 0; i < count; i++) {
            RgVec3 away = glms_vec3_sub(points[i], points[corners[0]]);
            for (int axis = 0; axis < known; axis++)
                away = glms_vec3_muladds(axes[axis], -glms_vec3_dot(away, axes[axis]), away);
            float distance = glms_vec3_norm(away);
            if (distance <= farthest) continue;
            farthest = distance;
            corners[known + 1] = i;
            axes[known] = glms_vec3_divs(away, distance);
        }
        length = fmaxf(length, farthest);
        if (!(farthest > length * 1e-3F)) return 0;
    }
    return length;
}

bool rg_nav_hull(const RgVec3 *points, uint32_t count, RgNavCorners *triangles) {
    uint32_t first[4] = {0};
    float length = count < 4 ? 0 : find_first_corners(points, count, first);
    if (length == 0) return false;
    Hull hull = {points};
    for (int i = 0; i < 4; i++) hull.inside = glms_vec3_muladds(points[first[i]], 0.25F, hull.inside);
    for (int i = 0; i < 4; i++) add_face(&hull, first[i], first[(i + 1) % 4], first[(i + 2) % 4]);

    RgIndices outside = {0};
    for (uint32_t i = 0; i < count; i++) RG_PUSH(outside, i);
    for (int added = 4; added < MOST_CORNERS && outside.count; added++) {
        uint32_t kept = 0, farthest = 0;
        float greatest = 0;
        RG_EACH (index, outside) {
            float height = 0;
            RG_EACH (face, hull.faces) height = fmaxf(height, height_over(&hull, face, points[*index]));
            if (height <= length * 1e-3F) continue;
            if (height > greatest) farthest = *index;
            greatest = fmaxf(greatest, height);
            outside.items[kept++] = *index;
        }
        outside.count = kept;
        if (kept) add_corner(&hull, farthest, length * 1e-6F);
    }
    RG_EACH (face, hull.faces)
        for (int i = 0; i < 3; i++) RG_PUSH(*triangles, points[face->corners[i]]);
    free(outside.items);
    free(hull.faces.items);
    free(hull.rim.items);
    return true;
}
