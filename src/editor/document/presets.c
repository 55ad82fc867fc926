// What the GameObject menu and `redgem scene add` make.
#include "editor/document.h"

#define SHAPE(mesh, collider)                                                                                          \
    "{\"components\": [{\"type\": \"MeshRenderer\", \"mesh\": \"" mesh "\"}], "                                        \
    "\"props\": {\"collider\": \"" collider "\"}}"
#define LIGHT(kind, more) "{\"components\": [{\"type\": \"Light\", \"kind\": \"" kind "\"}]" more "}"

const RgDocPreset rg_doc_presets[] = {
    {"empty", "Empty", "", "{}"},
    {"cube", "Cube", "Shapes", SHAPE("cube", "box")},
    {"sphere", "Sphere", "Shapes", SHAPE("sphere", "sphere")},
    {"capsule", "Capsule", "Shapes", SHAPE("capsule", "capsule")},
    {"cylinder", "Cylinder", "Shapes", SHAPE("cylinder", "convex")},
    {"cone", "Cone", "Shapes", SHAPE("cone", "convex")},
    {"plane", "Plane", "Shapes",
     "{\"components\": [{\"type\": \"MeshRenderer\", \"mesh\": \"plane\"}], \"scale\": [10, 1, 10], "
     "\"props\": {\"collider\": \"mesh\"}}"},
    {"quad", "Quad", "Shapes", "{\"components\": [{\"type\": \"MeshRenderer\", \"mesh\": \"quad\"}]}"},
    {"sun", "Sun", "Lights", LIGHT("sun", ", \"rotation\": [-50, -30, 0]")},
    {"point_light", "Point Light", "Lights", LIGHT("point", "")},
    {"spot_light", "Spot Light", "Lights", LIGHT("spot", ", \"rotation\": [-90, 0, 0]")},
    {"camera", "Camera", "", "{\"components\": [{\"type\": \"Camera\"}]}"},
    {"environment", "Environment", "", "{\"props\": {\"environment\": true}}"},
    {"terrain", "Terrain", "", "{\"props\": {\"terrain_samples\": 257, \"terrain_size\": 100}}"},
    {"water", "Water", "Effects",
     "{\"components\": [{\"type\": \"MeshRenderer\", \"mesh\": \"plane\", \"water\": true}], \"scale\": [20, 1, 20]}"},
    {"particles", "Particles", "Effects", "{\"props\": {\"particles\": \"fire\"}}"},
    {0},
};
