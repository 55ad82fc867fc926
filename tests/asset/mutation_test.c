// Damages good files at random. Each must be refused by name, or load as a model that keeps model.h's promises.
#include "gltf_file.h"

#include <ctype.h>

#include "asset/facts.h"
#include "base/random.h"

#define MODELS RG_SOURCE_FOLDER "/../shared/gltf/"

static void check_primitive(const RgModel *model, const RgMesh *mesh, const RgPrimitive *primitive) {
    assert_true(primitive->material >= -1 && primitive->material < (int32_t)model->material_count);
    assert_true(primitive->topology != RG_TRIANGLES || primitive->index_count % 3 == 0);
    for (uint32_t i = 0; i < primitive->index_count; i++) assert_true(primitive->indices[i] < primitive->vertex_count);
    for (uint32_t i = 0; i < primitive->vertex_count; i++) {
        assert_true(isfinite(glms_vec3_norm(primitive->positions[i])));
        if (primitive->normals) assert_near(glms_vec3_norm(primitive->normals[i]), 1, 1e-3);
        if (primitive->weights) assert_near(glms_vec4_hadd(primitive->weights[i]), 1, 1e-3);
        for (uint32_t key = 0; key < mesh->shape_key_count; key++)
            assert_true(!primitive->shape_keys[key].positions || isfinite(primitive->shape_keys[key].positions[i].z));
    }
}

static void check_model(const RgModel *model) {
    assert_true(rg_model_facts(model).objects <= model->node_count);
    for (const RgMesh *mesh = model->meshes; mesh < model->meshes + model->mesh_count; mesh++)
        for (uint32_t i = 0; i < mesh->primitive_count; i++) check_primitive(model, mesh, &mesh->primitives[i]);
    for (const RgNode *node = model->nodes; node < model->nodes + model->node_count; node++) {
        assert_near(glms_quat_norm(node->pose.rotation), 1, 1e-3);
        for (uint32_t i = 0; i < node->child_count; i++)
            assert_int_equal(model->nodes[node->children[i]].parent, node - model->nodes);
    }
    for (const RgClip *clip = model->clips; clip < model->clips + model->clip_count; clip++) {
        for (const RgChannel *channel = clip->channels; channel < clip->channels + clip->channel_count; channel++) {
            size_t numbers = (size_t)channel->key_count * channel->width * (channel->kind == RG_KEYS_CUBIC ? 3 : 1);
            assert_true(channel->node < model->node_count && isfinite(channel->values[numbers - 1]));
        }
    }
}

// Changing a digit keeps the JSON valid, so the damage reaches the checks behind the parser.
static void damage(RgBytes *file, RgRandom *random) {
    uint32_t size = (uint32_t)file->size, at = rg_random_below(random, size), kind = rg_random_below(random, 10);
    if (kind == 0) file->size = at + 1;
    else if (kind == 1) file->data[at] = (uint8_t)rg_random_bits(random);
    else if (kind < 5) file->data[size - 1 - at / 8] = (uint8_t)rg_random_bits(random);
    else {
        while (at + 1 < size && !isdigit(file->data[at])) at++;
        file->data[at] = (uint8_t)('0' + rg_random_below(random, 10));
    }
}

static void mutate(RgBytes good, uint64_t rounds) {
    const char *path = scratch_path("damaged.glb");
    uint64_t loaded = 0;
    for (uint64_t seed = 0; seed < rounds; seed++) {
        RgRandom random = rg_random_start(seed);
        RgBytes file = {memcpy(rg_alloc(good.size, 1), good.data, good.size), good.size};
        for (uint64_t blows = 1 + seed % 3; blows > 0; blows--) damage(&file, &random);
        RgError err;
        assert_true(rg_file_write(path, file.data, file.size, &err));
        Messages *messages = new_messages();
        RgModel *model = rg_model_load(path, &messages->report, &err);
        if (model) check_model(model);
        else assert_mentions(err.text, path);
        loaded += model != NULL;
        rg_model_release(model);
        free_messages(messages);
        free(file.data);
    }
    assert_true(loaded > 0 && loaded < rounds);
    free(good.data);
}

TEST(a_damaged_level_never_crashes) {
    static const struct {
        float positions[9], times[3];
        uint8_t indices[4], joints[12];
    } data = {{0, 0, 0, 1, 0, 0, 0, 2, 0}, {0, 1, 2}, {0, 1, 2, 0}, {0, 1, 0, 0, 1, 0, 0, 0, 1, 1, 0, 0}};
    mutate(
        pack_glb(
            "'bufferViews':[{'buffer':0,'byteLength':36,'byteStride':12},{'buffer':0,'byteOffset':36,'byteLength':28}],"
            "'accessors':[" TRIANGLE_ACCESSOR ",{'bufferView':1,'componentType':5126,'type':'SCALAR','count':3},"
            "{'bufferView':1,'byteOffset':12,'componentType':5121,'type':'SCALAR','count':4},"
            "{'bufferView':1,'byteOffset':16,'componentType':5121,'type':'VEC4','count':3},"
            "{'componentType':5126,'type':'VEC3','count':3,'sparse':{'count':2,'values':{'bufferView':0},"
            "'indices':{'bufferView':1,'byteOffset':12,'componentType':5121}}}],"
            "'materials':[{}],'meshes':[{'primitives':[{'mode':5,'indices':2,'material':0,'targets':[{'POSITION':4}],"
            "'attributes':{'POSITION':0,'NORMAL':0,'COLOR_0':3,'JOINTS_0':3,'WEIGHTS_0':3}}]}],"
            "'skins':[{'joints':[1,2]}],'scene':0,'scenes':[{'nodes':[0,3]}],'nodes':[{'mesh':0,'skin':0,'children':[1]"
            "},"
            "{'children':[2],'matrix':[1,0,0,0,0,1,0,0,0,0,1,0,0,0,0,1]},{'rotation':[0,0,0,1]},"
            "{'mesh':0,'extensions':{'EXT_mesh_gpu_instancing':{'attributes':{'TRANSLATION':0,'ROTATION':3}}}}],"
            "'animations':[{'samplers':[{'input':1,'output':0},{'input':1,'output':1}],'channels':["
            "{'sampler':0,'target':{'node':2,'path':'scale'}},{'sampler':1,'target':{'node':0,'path':'weights'}}]}]",
            &data, sizeof data),
        2000);
}

TEST(a_damaged_compressed_model_never_crashes) {
    static const char *const paths[] = {MODELS "draco-box/Box_Draco.glb",
                                        MODELS "meshopt-textured-box/BoxTextured_meshopt.glb"};
    if (!rg_folder_exists(MODELS)) {
        print_message("skipped: ../shared is absent\n");
        skip();
    }
    for (size_t i = 0; i < RG_COUNT(paths); i++) {
        RgError err;
        RgBytes file;
        assert_true(rg_file_read(paths[i], 1 << 20, &file, &err));
        mutate(file, 1000);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_damaged_level_never_crashes),
        cmocka_unit_test(a_damaged_compressed_model_never_crashes),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
