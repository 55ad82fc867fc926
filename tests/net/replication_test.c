// A server's entities and a client's replicas, with no world, over a line that loses and reorders.
#include "base/random.h"
#include "net/replication/guest.h"
#include "net/replication/viewer.h"
#include "support/test.h"

TEST(any_numbers_read_back_as_written_in_any_room) {
    RgRandom random = rg_random_start(1);
    for (int round = 0; round < 2000; round++) {
        size_t room = 1 + rg_random_below(&random, 40);
        RgWriter writer = {memset(RG_NEW(uint8_t, room), 0xff, room), room};
        RgRandom again = random;
        int written = -1;
        for (; !writer.overflowed; written++) {
            uint64_t bits = rg_random_bits(&random);
            if (bits & 64) rg_put(&writer, bits, bits % 64 + 1);
            else rg_put_signed(&writer, (int64_t)bits >> (8 + bits % 56), bits % 9);
        }
        RgReader reader = {writer.bytes, rg_writer_size(&writer)};
        for (int i = 0; i < written; i++) {
            uint64_t bits = rg_random_bits(&again);
            if (bits & 64) assert_true(rg_get(&reader, bits % 64 + 1) == (bits & UINT64_MAX >> (63 - bits % 64)));
            else assert_true(rg_get_signed(&reader, bits % 9, (uint64_t)1 << 56) == (int64_t)bits >> (8 + bits % 56));
        }
        assert_false(reader.failed);
        free(writer.bytes);
    }
}

TEST(a_packed_rotation_is_within_a_tenth_of_a_degree) {
    RgRandom random = rg_random_start(2);
    for (int round = 0; round < 2000; round++) {
        RgQuat rotation;
        for (int i = 0; i < 4; i++)
            rotation.raw[i] = round % 2 && i % 2 == 0 ? 0 : (float)rg_random_between(&random, -1, 1);
        rotation = glms_quat_normalize(rotation);
        RgQuat error = glms_quat_mul(rg_rotation_unpack(rg_rotation_pack(rotation)), glms_quat_conjugate(rotation));
        assert_true(glm_deg(2 * glms_quat_imaglen(error)) < 0.1);
    }
}

enum { IN_FLIGHT = 8, RANGE = 50 };

typedef struct {
    uint8_t bytes[RG_UNRELIABLE_LIMIT];
    size_t size;
    uint32_t heard, also_heard; // Going the other way.
} Flight;

typedef struct {
    RgRandom random;
    RgEntities entities;
    RgViewer *viewer;
    RgGuest guest;
    RgSnapshot scratch;
    Flight flights[IN_FLIGHT];
    RgPoint center;
} Line;

static void stir(Line *line) {
    RgEntities *entities = &line->entities;
    RgRandom *random = &line->random;
    line->center.x += rg_random_between(random, -1, 1.2);
    for (int change = 0; change < 30; change++) {
        uint32_t index = rg_random_below(random, 200), kind = rg_random_below(random, 40);
        if (index >= entities->pulses.count || !entities->pulses.items[index].id) {
            index = rg_entities_add(entities, (RgObjectId){0}, &(RgOrigin){RG_ORIGIN_COPY, index, 7});
            entities->pulses.items[index].range = RANGE;
            kind = 1;
        }
        RgPoint from = kind == 1 ? line->center : rg_grid_to_point(entities->pulses.items[index].place);
        double reach = kind == 1 ? 1.5 * RANGE : 2, turn = rg_random_unit(random);
        RgVec3 move = rg_vec3(rg_random_between(random, -reach, reach), 0, rg_random_between(random, -reach, reach));
        uint64_t value = rg_random_below(random, 3);
        if (kind == 0) rg_entities_remove(entities, index);
        else if (kind < 30)
            rg_entity_move(entities, index, rg_point_add(from, move), rg_quat(0, sin(turn), 0, cos(turn)), kind == 1);
        else
            rg_entity_share(entities, index, (uint16_t)kind, (RgBlob){(const uint8_t *)&value, 1 + kind % 8},
                            kind == 39);
    }
}

static void exchange(Line *line, double loss, size_t budget) {
    RgEntities *entities = &line->entities;
    Flight *flight = &line->flights[loss > 0 ? rg_random_below(&line->random, IN_FLIGHT) : 0];
    if (flight->size && rg_random_unit(&line->random) >= loss)
        assert_true(rg_guest_take_snapshot(&line->guest, (RgBlob){flight->bytes, flight->size}, &line->scratch));
    if (rg_random_unit(&line->random) >= loss)
        rg_viewer_acknowledge(line->viewer, entities, flight->heard, flight->also_heard);
    for (uint32_t i = line->guest.replicas.count; i--;)
        if (line->guest.replicas.items[i]->leaving) rg_guest_drop(&line->guest, i);

    rg_entities_settle(entities);
    rg_viewer_look(line->viewer, entities, line->center, 8);
    RgWriter writer = {flight->bytes, sizeof flight->bytes};
    RgSnapshotHead head = {.update = entities->update, .own = {.position = line->center, .rotation.w = 1}};
    rg_viewer_write(line->viewer, entities, &head, &writer, budget);
    assert_true(rg_writer_size(&writer) < budget + 160); // By one record at most.
    flight->size = rg_writer_size(&writer);
    flight->heard = line->guest.head.update;
    flight->also_heard = line->guest.also_heard;
    rg_entities_next_update(entities);
}

static void expect_same(const RgReplica *replica, const RgPulse *pulse, const RgEntity *entity) {
    const RgBaseline *last = &replica->baselines[(replica->baseline_count - 1) % RG_BASELINES];
    assert_memory_equal(&last->place, &pulse->place, sizeof pulse->place);
    assert_true(last->rotation == entity->rotation);
    assert_int_equal(replica->origin.item, entity->origin.item);
    RG_EACH (share, entity->shares) {
        const RgShare *told = rg_shares_find(&replica->shares, share->key);
        assert_true(share->private ? !told : told && rg_blob_equals(rg_share_value(told), rg_share_value(share)));
    }
}

TEST(whatever_is_lost_a_client_ends_with_exactly_what_is_in_range) {
    for (uint64_t seed = 0; seed < 40; seed++) {
        Line *line = RG_NEW(Line, 1);
        *line = (Line){rg_random_start(seed),
                       {.range = RANGE, .update = 1},
                       rg_viewer_create(1),
                       {.level = {.player = 1, .interval = 2}},
                       .center = rg_point(130560, 0, -130560)};
        size_t budget = 60 + rg_random_below(&line->random, 900);
        for (int update = 0; update < 400; update++) {
            stir(line);
            exchange(line, update / 100 == 2 && seed % 4 == 0 ? 1 : 0.1 * (double)(1 + seed % 5), budget);
        }
        for (int update = 0; update < 500; update++) exchange(line, 0, budget);

        uint32_t known = 0;
        for (uint32_t index = 0; index < line->entities.pulses.count; index++) {
            const RgPulse *pulse = &line->entities.pulses.items[index];
            const RgReplica *replica = rg_map_get_pointer(&line->guest.by_id, pulse->id);
            assert_true(replica ? rg_pulse_reaches(pulse, rg_grid_from_point(line->center), 1.1F)
                                : !rg_pulse_reaches(pulse, rg_grid_from_point(line->center), 1));
            if (replica) expect_same(replica, pulse, &line->entities.list.items[index]);
            known += replica != NULL;
        }
        assert_true(known > 10);
        assert_int_equal(known, line->guest.replicas.count);
        assert_true(line->flights[0].size < 30); // At rest there is nothing more to tell.
        rg_viewer_destroy(line->viewer, &line->entities);
        rg_entities_free(&line->entities);
        rg_guest_free(&line->guest);
        free(line);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(any_numbers_read_back_as_written_in_any_room),
        cmocka_unit_test(a_packed_rotation_is_within_a_tenth_of_a_degree),
        cmocka_unit_test(whatever_is_lost_a_client_ends_with_exactly_what_is_in_range),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
