// In place of libFuzzer: gives a target each file of a folder, and then the same seeded damage to them in every run.
#include <string.h>

#include "base/file.h"
#include "base/random.h"
#include "fuzz.h"

enum { ROUNDS = 40, CHANGES = 3, SPARE_BYTES = 4096 };

size_t LLVMFuzzerMutate(uint8_t *data, size_t size, size_t room) {
    RgRandom random = rg_random_start(rg_hash_bytes(room, data, size));
    if (size < 2 || !rg_random_below(&random, 8)) return size / 2;
    data[rg_random_below(&random, (uint32_t)size) >> rg_random_below(&random, 6)] ^= 1 << rg_random_below(&random, 8);
    return size;
}

static void damage_and_feed(RgBytes file) {
    LLVMFuzzerTestOneInput(file.data, file.size);
    uint8_t *data = rg_alloc(file.size + SPARE_BYTES, 1);
    for (unsigned round = 0; round < ROUNDS; round++) {
        size_t size = file.size;
        memcpy(data, file.data, size);
        for (unsigned change = 0; change <= round % CHANGES; change++)
            size = LLVMFuzzerCustomMutator(data, size, file.size + SPARE_BYTES - round, round * CHANGES + change);
        LLVMFuzzerTestOneInput(data, size);
    }
    free(data);
}

int main(int count, char **words) {
    RgTexts names = count == 2 ? rg_folder_list(words[1]) : (RgTexts){0};
    bool ok = names.count;
    RG_EACH (name, names) {
        char *path = rg_path_join(words[1], *name);
        RgBytes file = {0};
        ok = ok && rg_file_read(path, 1 << 20, &file, &(RgError){0});
        if (ok) damage_and_feed(file);
        free(file.data);
        free(path);
    }
    rg_texts_free(&names);
    return !ok;
}
