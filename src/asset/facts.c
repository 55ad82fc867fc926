#include "asset/facts.h"

#include "base/array.h"

typedef struct {
    uint32_t node;
    RgAffine parent;
} Pending;

static void add_corners(RgFacts *facts, RgBox box, const RgAffine *world) {
    for (int corner = 0; corner < 8; corner++) {
        RgPoint point =
            rg_affine_apply(world, rg_point(corner & 1 ? box.max.x : box.min.x, corner & 2 ? box.max.y : box.min.y,
                                            corner & 4 ? box.max.z : box.min.z));
        facts->min = rg_point(fmin(facts->min.x, point.x), fmin(facts->min.y, point.y), fmin(facts->min.z, point.z));
        facts->max = rg_point(fmax(facts->max.x, point.x), fmax(facts->max.y, point.y), fmax(facts->max.z, point.z));
    }
}

RgFacts rg_facts_none(void) {
    return (RgFacts){
        .has_bounds = true, .min = {INFINITY, INFINITY, INFINITY}, .max = {-INFINITY, -INFINITY, -INFINITY}};
}

void rg_facts_finish(RgFacts *facts) {
    if (facts->min.x > facts->max.x) facts->has_bounds = false;
}

void rg_facts_add_mesh(RgFacts *facts, const RgNode *node, const RgMesh *mesh, const RgAffine *world) {
    uint32_t copies = node ? node->copy_count : 0;
    for (uint32_t i = 0; i < mesh->primitive_count; i++) {
        const RgPrimitive *primitive = &mesh->primitives[i];
        if (primitive->topology == RG_TRIANGLES)
            facts->triangles += (uint64_t)(primitive->index_count / 3) * (copies ? copies : 1);
        if ((node && node->skin >= 0) || mesh->shape_key_count || copies) facts->has_bounds = false;
        add_corners(facts, primitive->stated_bounds, world);
    }
}

RgFacts rg_model_facts(const RgModel *model) {
    RgFacts facts = rg_facts_none();
    facts.animations = model->clip_count;
    RG_ARRAY(Pending) pending = {0};
    for (uint32_t i = 0; i < model->root_count; i++)
        RG_PUSH(pending, (Pending){model->roots[i], {.basis = glms_mat3_identity()}});
    while (pending.count) {
        Pending next = pending.items[--pending.count];
        const RgNode *node = &model->nodes[next.node];
        RgAffine local = rg_affine_from_pose(&node->pose), world = rg_affine_mul(&next.parent, &local);
        facts.objects++;
        facts.skins += node->skin >= 0;
        facts.lights += node->light >= 0;
        facts.cameras += node->camera >= 0;
        if (node->mesh >= 0) rg_facts_add_mesh(&facts, node, &model->meshes[node->mesh], &world);
        for (uint32_t i = 0; i < node->child_count; i++) RG_PUSH(pending, (Pending){node->children[i], world});
    }
    free(pending.items);
    rg_facts_finish(&facts);
    return facts;
}
