#include "gltf_file.h"

#include <stdio.h>

#include "asset/limits.h"

// Later members replace earlier ones, so each case breaks one thing in a good file.
#define ACCESSOR(members) "'accessors':[{'bufferView':0,'componentType':5126,'type':'VEC3','count':3," members "}]"
#define SECOND(members)                                                                                                \
    "'accessors':[" TRIANGLE_ACCESSOR ",{'bufferView':0,'componentType':5126,'count':3," members "}]"
#define PRIMITIVE(members) "'meshes':[{'name':'Sail','primitives':[{'attributes':{'POSITION':0}," members "}]}]"
#define MESHOPT(members)                                                                                               \
    "'bufferViews':[{'extensions':{'EXT_meshopt_compression':{'buffer':0,'byteLength':36,'mode':'ATTRIBUTES'," members \
    "}}}]"
#define CLIP(sampler, node)                                                                                            \
    "'nodes':[{}],'animations':[{'samplers':[{" sampler                                                                \
    "}],'channels':[{'sampler':0,'target':{'path':'scale','node':" node "}}]}]"

static const struct {
    const char *members, *cause;
} cases[] = {
    {"'extensionsRequired':['KHR_materials_unlit','KHR_texture_basisu']", "requires KHR_texture_basisu,"},
    {"'nodes':{}", "nodes is not a list"},
    {"'nodes':[3]", "nodes[0]: is not a JSON object"},
    {"'nodes':[{'name':'Gate','mesh':1}]", "\"Gate\": nodes[0]: mesh index 1 is out of range: there are 1"},
    {"'nodes':[{'mesh':-1}]", "mesh index -1"},
    {"'nodes':[{'mesh':4294967296}]", "mesh index 4294967296"},
    {"'nodes':[{'mesh':'Sail'}]", "mesh is not an index"},
    {"'nodes':[{'camera':0}]", "camera index 0"},
    {"'nodes':[{'skin':0}]", "skin index 0"},
    {"'nodes':[{'extensions':{'KHR_lights_punctual':{'light':0}}}]", "light index 0"},
    {"'nodes':[{'children':[1]}]", "child index 1"},
    {"'nodes':[{'children':[0]}]", "cycle"},
    {"'nodes':[{},{'name':'Ring','children':[2]},{'children':[1,0]}]", "nodes[2]: is its own ancestor"},
    {"'nodes':[{'children':[2]},{'children':[2]},{}]", "already has the parent"},
    {"'nodes':[{'translation':[0,NaN,0]}]", "translation[1] is NaN"},
    {"'nodes':[{'scale':[1e39,1,1]}]", "scale[0] is infinite"},
    {"'nodes':[{'rotation':[0,0,1]}]", "rotation is not a list of 4"},
    {"'nodes':[{'scale':[1e9,1,1],'children':[1]},{'scale':[1e9,1,1]}]", "its parents take its scale"},
    {"'scene':1", "scene index 1"},
    {"'scenes':[{'nodes':[0]}]", "node index 0"},
    {"'buffers':[{'byteLength':40}]", "36 of its 40 bytes"},
    {"'buffers':[{'byteLength':36},{'byteLength':36}],'bufferViews':[{'buffer':1}]", "buffers[1] has no data"},
    {"'bufferViews':[{'buffer':1}]", "buffer index 1"},
    {"'bufferViews':[{'buffer':0,'byteOffset':4294967295,'byteLength':36}]", "past the end of buffers[0]"},
    {"'bufferViews':[{'buffer':0,'byteLength':36,'byteStride':4}]", "byteStride 4"},
    {ACCESSOR("'bufferView':1"), "bufferView index 1"},
    {ACCESSOR("'byteOffset':4"), "\"Sail\": accessors[0]: its count of 3 items runs to byte 40"},
    {ACCESSOR("'byteOffset':-4"), "byteOffset is -4"},
    {ACCESSOR("'count':4294967295"), "past the end of its bufferView"},
    {ACCESSOR("'count':1.5"), "count is not a whole number"},
    {ACCESSOR("'type':'VEC2'"), "type VEC2 does not suit POSITION"},
    {ACCESSOR("'componentType':5124"), "componentType 5124"},
    {ACCESSOR("'sparse':{'count':1,'values':{'bufferView':0},'indices':{'bufferView':0,'byteOffset':15,'componentType':"
              "5121}}"),
     "sparse index 63"},
    {"'accessors':[{'componentType':5126,'type':'VEC3','count':100000000}]", "decodes to more than 256 MiB"},
    {MESHOPT("'byteStride':12,'count':4000000000"), "decodes to more than"},
    {MESHOPT("'byteStride':12,'count':3,'filter':'QUATERNION'"), "meshopt cannot hold"},
    {PRIMITIVE("'extensions':{'KHR_draco_mesh_compression':{'bufferView':0}}"), "Draco data is corrupt"},
    {PRIMITIVE("'mode':7"), "meshes[0].primitives[0]: mode is 7"},
    {PRIMITIVE("'material':0"), "material index 0"},
    {PRIMITIVE("'indices':1"), "indices index 1"},
    {PRIMITIVE("'indices':1") "," SECOND("'type':'SCALAR'"), "componentType 5126 does not suit indices"},
    {PRIMITIVE("'indices':1") "," SECOND("'type':'SCALAR','componentType':5121,'byteOffset':13"), "vertex index 128"},
    {PRIMITIVE("'attributes':{'POSITION':0,'NORMAL':1}") "," SECOND("'type':'VEC3','count':2"), "NORMAL has 2 items"},
    {PRIMITIVE("'attributes':{'POSITION':0,'JOINTS_0':1,'WEIGHTS_0':1}") "," SECOND(
         "'type':'VEC4','componentType':5121,'byteOffset':12") ",'skins':[{'joints':[0]}],'nodes':[{'mesh':0,'skin':0}"
                                                               "]",
     "joint index 128"},
    {"'skins':[{'joints':[0]}]", "joint index 0"},
    {"'materials':[{'normalTexture':{'index':0}}]", "index 0 is out of range"},
    {"'textures':[{'source':0}],'materials':[{'normalTexture':{'index':0}}]", "source index 0"},
    {"'materials':[{'alphaCutoff':NaN}]", "alphaCutoff is NaN"},
    {"'cameras':[{'type':'perspective','perspective':{'yfov':0}}]", "yfov is 0"},
    {"'cameras':[{'type':'perspective','perspective':{'yfov':1,'znear':2,'zfar':1}}]", "zfar is 1"},
    {"'extensions':{'KHR_lights_punctual':{'lights':[{'type':'area'}]}}", "type is \"area\""},
    {CLIP("'input':1,'output':0", "1") "," SECOND("'type':'SCALAR'"), "node index 1"},
    {CLIP("'input':1,'output':0", "0") "," SECOND("'type':'SCALAR','count':2"), "3 values where its 2 keys need 2"},
    {CLIP("'input':1,'output':0", "0") "," SECOND("'type':'SCALAR','byteOffset':8"), "key 2 at 0 s comes before"},
    {CLIP("'output':0", "0"), "lacks an input"},
};

TEST(each_fault_is_refused_with_its_place_and_cause) {
    for (size_t i = 0; i < RG_COUNT(cases); i++) {
        char *members = rg_format(TRIANGLE ",%s", cases[i].members);
        assert_refused(write_glb(members, triangle, sizeof triangle), cases[i].cause);
        free(members);
    }
}

TEST(a_vertex_that_is_not_finite_is_refused) {
    assert_refused(write_glb(TRIANGLE, (float[9]){[4] = NAN}, 36), "item 1 of POSITION is NaN");
    assert_refused(write_glb(TRIANGLE, (float[9]){[8] = INFINITY}, 36), "item 2 of POSITION is infinite");
}

// `before`, then `count` copies of `item`, then `after`.
static const char *write_repeated(const char *before, const char *item, size_t count, const char *after) {
    char *members = rg_alloc(strlen(before) + strlen(item) * count + strlen(after) + 1, 1);
    char *end = stpcpy(members, before);
    for (size_t i = 0; i < count; i++) end = stpcpy(end, item);
    stpcpy(end, after);
    const char *path = write_glb(members, NULL, 0);
    free(members);
    return path;
}

TEST(counts_and_nesting_past_the_limits_are_refused) {
    assert_refused(write_repeated("'extras':", "[", 100000, ""), "nests deeper than the limit");
    assert_refused(write_repeated("'extras':[", "0,", RG_MAX_JSON_VALUES, "0]"), "JSON values and the limit");
    assert_refused(write_repeated("'nodes':[", "null,", RG_MAX_LIST_ITEMS, "{}]"), "1000001 items and the limit");
    assert_refused(write_repeated("'images':[", "{},", RG_MAX_IMAGES, "{}]"), "images and the limit");
    assert_refused(write_repeated("'meshes':[{'primitives':[{'targets':[", "{},", RG_MAX_SHAPE_KEYS, "{}]}]}]"),
                   "shape keys and the limit");
}

TEST(many_references_to_one_large_accessor_are_refused) {
    assert_refused(write_repeated("'accessors':[{'componentType':5126,'type':'VEC3','count':1000000}],"
                                  "'meshes':[{'primitives':[{'attributes':{'POSITION':0},'targets':[",
                                  "{'POSITION':0},", 100, "{}]}]}]"),
                   "limit of 64000000 vertices");
    assert_refused(write_repeated("'accessors':[{'componentType':5126,'type':'VEC3','count':3000000}],"
                                  "'meshes':[{}],'nodes':[",
                                  "{'mesh':0,'extensions':{'EXT_mesh_gpu_instancing':{'attributes':{'SCALE':0}}}},",
                                  100, "{}]"),
                   "instanced copies");
}

static const char *write_chain(int length) {
    char *members = rg_alloc((size_t)length + 1, 32), *end = stpcpy(members, "'nodes':[");
    for (int i = 1; i < length; i++) end += snprintf(end, 32, "{'children':[%d]},", i);
    stpcpy(end, "{}]");
    const char *path = write_glb(members, NULL, 0);
    free(members);
    return path;
}

TEST(a_chain_of_parents_loads_up_to_the_limit) {
    rg_model_release(load_path(write_chain(RG_MAX_NODE_DEPTH)));
    assert_refused(write_chain(RG_MAX_NODE_DEPTH + 1), "nested deeper than the limit");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_fault_is_refused_with_its_place_and_cause),
        cmocka_unit_test(a_vertex_that_is_not_finite_is_refused),
        cmocka_unit_test(counts_and_nesting_past_the_limits_are_refused),
        cmocka_unit_test(many_references_to_one_large_accessor_are_refused),
        cmocka_unit_test(a_chain_of_parents_loads_up_to_the_limit),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
