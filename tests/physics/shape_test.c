#include "stage.h"

#include "physics/shape.h"

static const RgJoltShape *shape_for(RgShapeCache *cache, const RgMesh *mesh, RgColliderKind kind, RgPose pose) {
    RgPiece piece = {kind, mesh, mesh->bounds, rg_affine_from_pose(&pose)};
    return rg_shape_of_pieces(cache, &piece, 1);
}

STAGE_TEST(like_colliders_share_one_shape) {
    RgShapeCache cache = {0};
    RgPose plain = rg_pose_identity(), rounded = plain, larger = plain;
    rounded.scale.x = nextafterf(1, 0);
    larger.scale.x = 1.01F;
    for (RgColliderKind kind = RG_COLLIDER_BOX; kind <= RG_COLLIDER_CONVEX; kind++) {
        const RgJoltShape *first = shape_for(&cache, stage->cube, kind, plain);
        assert_ptr_equal(shape_for(&cache, stage->cube, kind, rounded), first);
        assert_ptr_not_equal(shape_for(&cache, stage->cube, kind, larger), first);
        assert_ptr_not_equal(shape_for(&cache, stage->plane, kind, plain), first);
    }
    rg_shape_cache_free(&cache);
}

STAGE_TEST(a_collider_that_keeps_growing_does_not_fill_the_cache) {
    RgShapeCache cache = {0};
    RgPose pose = rg_pose_identity();
    for (int step = 0; step < 5000; step++) {
        pose.scale.y += 0.01F;
        assert_near(rg_jolt_shape_bounds(shape_for(&cache, stage->cube, RG_COLLIDER_MESH, pose)).max.y,
                    pose.scale.y / 2, 0.01);
    }
    assert_in_range(cache.entries.count, 1, 300);
    rg_shape_cache_free(&cache);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(like_colliders_share_one_shape),
        cmocka_unit_test(a_collider_that_keeps_growing_does_not_fill_the_cache),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
