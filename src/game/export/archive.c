// Writes GNU tar's format through gzip. With no owners or times, the same export gives the same bytes.
#include <errno.h>
#include <inttypes.h>
#include <stdio.h>
#include <string.h>
#include <zlib.h>

#include "base/file_guard.h"
#include "base/tree.h"
#include "game/export/parts.h"

enum { BLOCK = 512, SOME_TIME = 1577836800 }; // The start of 2020: tar warns of a time of 0.

typedef struct {
    char name[100], mode[8], owner[8], group[8], size[12], time[12], checksum[8], kind, link[100], magic[8], rest[247];
} Header;

_Static_assert(sizeof(Header) == BLOCK, "");

static bool put(gzFile out, const void *data, size_t size) {
    return size == 0 || gzfwrite(data, 1, size, out) == size;
}

static bool pad(gzFile out, uint64_t size) {
    static const char zeroes[BLOCK];
    return put(out, zeroes, -size % BLOCK);
}

static bool put_header(gzFile out, const char *name, char kind, unsigned mode, uint64_t size) {
    Header header = {.owner = "0000000", .group = "0000000", .kind = kind, .magic = "ustar  "};
    size_t length = strlen(name);
    if (length >= sizeof header.name &&
        !(put_header(out, "././@LongLink", 'L', 0, length + 1) && put(out, name, length + 1) && pad(out, length + 1)))
        return false;
    snprintf(header.name, sizeof header.name, "%s", name);
    snprintf(header.mode, sizeof header.mode, "%07o", mode & 0777);
    snprintf(header.time, sizeof header.time, "%011o", SOME_TIME);
    if (size >> 33) { // Too large for octal, so in binary.
        header.size[0] = (char)0x80;
        for (int i = 0; i < 8; i++) header.size[11 - i] = (char)(size >> 8 * i);
    } else {
        snprintf(header.size, sizeof header.size, "%011" PRIo64, size);
    }
    memset(header.checksum, ' ', sizeof header.checksum);
    unsigned sum = 0;
    for (size_t i = 0; i < sizeof header; i++) sum += ((const uint8_t *)&header)[i];
    snprintf(header.checksum, sizeof header.checksum - 1, "%06o", sum & 0777777);
    return put(out, &header, sizeof header);
}

static bool put_file(gzFile out, const char *path, const char *name) {
    uint64_t size = rg_file_size(path), copied = 0;
    FILE *in = fopen(path, "rbe");
    if (!in) return false;
    bool ok = put_header(out, name, '0', rg_file_is_program(path) ? 0755 : 0644, size);
    char piece[16384];
    for (size_t got; ok && (got = fread(piece, 1, sizeof piece, in)); copied += got) ok = put(out, piece, got);
    fclose(in);
    return ok && copied == size && pad(out, size);
}

static bool put_tree(gzFile out, const char *path, const char *name) {
    if (!rg_folder_exists(path)) return put_file(out, path, name);
    bool ok = put_header(out, name, '5', 0755, 0);
    RgTexts entries = rg_folder_list(path);
    RG_EACH (entry, entries) {
        char *inner_path = rg_path_join(path, *entry), *inner_name = rg_format("%s/%s", name, *entry);
        ok = ok && put_tree(out, inner_path, inner_name);
        free(inner_path);
        free(inner_name);
    }
    rg_texts_free(&entries);
    return ok;
}

bool rg_export_archive(const char *folder, const char *name, const char *path, RgError *err) {
    static const char ending[2 * BLOCK];
    char *draft = rg_format("%s.tmp", path);
    gzFile out = gzopen(draft, "wbe");
    bool ok = out && put_tree(out, folder, name) && put(out, ending, sizeof ending);
    ok = out && gzclose(out) == Z_OK && ok;
    if (!ok) rg_fail(err, (RgWhere){.file = path}, "cannot be written: %s; choose another place", strerror(errno));
    ok = ok && rg_tree_move(draft, path, err);
    if (out && !ok) rg_tree_remove(draft);
    free(draft);
    return ok;
}
