// Unsaved work, kept in one file in the user's data folder: a JSON header, a zero byte, and then the base's model if
// the disk no longer has it and each sculpted picture's samples.
#include <string.h>

#include "asset/document.h"
#include "asset/limits.h"
#include "base/tree.h"
#include "editor/document/fields.h"
#include "editor/document/state.h"

static const char format_name[] = "redgem autosave";
enum { AUTOSAVE_VERSION = 1 };

static char *autosave_path(const RgDoc *doc) {
    char *game = rg_path_real(doc->game->folder), *file = rg_doc_name_in_game(doc, doc->save_path);
    char *name =
        rg_format("autosave/%016llx-%.100s.autosave",
                  (unsigned long long)rg_hash_text(rg_hash_text(0, game ? game : ""), file), rg_path_name(file));
    char *path = rg_path_user_data(name);
    free(name);
    free(file);
    free(game);
    return path;
}

static size_t size_of(const RgGround *ground) {
    return (size_t)ground->columns * (size_t)ground->rows * rg_ground_value_size(ground->is_paint);
}

static void append(RgBytes *bytes, const void *data, size_t size) {
    bytes->data = rg_resize(bytes->data, bytes->size + size + 1, 1);
    if (size) memcpy(bytes->data + bytes->size, data, size);
    bytes->size += size;
}

static bool is_kept(const RgDoc *doc, const RgGround *ground) {
    return ground->unsaved && rg_doc_uses_ground(doc, ground);
}

static RgBytes pack(const RgDoc *doc) {
    const RgModel *model = doc->base_left_disk ? doc->content.model : NULL;
    RgBytes base = model ? model->document->blocks.items[0] : (RgBytes){0};
    json_t *grounds = json_array();
    RG_EACH (each, doc->grounds)
        if (is_kept(doc, *each))
            json_array_append_new(grounds, json_pack("[sbiiI]", (*each)->name, (*each)->is_paint, (*each)->columns,
                                                     (*each)->rows, (json_int_t)(*each)->stamp));
    uint64_t stamp = doc->kind == RG_DOC_OVERLAY ? doc->overlay_stamp : doc->level_stamp;
    json_t *header =
        json_pack("{sssisIsIsososO?}", "format", format_name, "version", AUTOSAVE_VERSION, "stamp", (json_int_t)stamp,
                  "model_size", (json_int_t)base.size, "edits", rg_content_overlay(&doc->content), "grounds", grounds,
                  "text", doc->base_left_disk ? doc->content.text : NULL);
    char *text = rg_json_text(header, true);
    RgBytes bytes = {(uint8_t *)text, strlen(text) + 1};
    append(&bytes, base.data, base.size);
    RG_EACH (each, doc->grounds)
        if (is_kept(doc, *each)) append(&bytes, (*each)->values, size_of(*each));
    json_decref(header);
    return bytes;
}

bool rg_doc_autosave(RgDoc *doc, RgError *err) {
    if (!rg_doc_is_dirty(doc) && doc->wrote_autosave) rg_doc_discard_autosave(doc);
    if (!rg_doc_is_dirty(doc) || doc->autosaved_revision == doc->revision) return true;
    char *path = autosave_path(doc);
    if (!path) return rg_fail(err, (RgWhere){.file = doc->path}, "has no place for an autosave; set HOME");
    RgBytes bytes = pack(doc);
    bool ok = rg_doc_write_new_file(path, bytes, err);
    if (ok) doc->autosaved_revision = doc->revision;
    doc->wrote_autosave |= ok;
    free(bytes.data);
    free(path);
    return ok;
}

bool rg_doc_can_recover(const RgDoc *doc) {
    char *path = autosave_path(doc);
    bool found = path && !doc->wrote_autosave && rg_file_exists(path);
    free(path);
    return found;
}

void rg_doc_discard_autosave(RgDoc *doc) {
    char *path = autosave_path(doc);
    if (path) rg_file_remove(path);
    free(path);
    doc->wrote_autosave = false;
    doc->autosaved_revision = 0;
}

typedef struct {
    const char *format;
    int version;
    json_int_t stamp, model_size;
    json_t *edits, *grounds, *text;
} Header;

// Only checks them if there is no `doc`.
static bool read_grounds(RgDoc *doc, const json_t *list, const uint8_t *at, size_t left) {
    size_t index;
    json_t *entry;
    json_array_foreach (list, index, entry) {
        const char *name;
        int is_paint, columns, rows;
        json_int_t stamp;
        if (json_unpack(entry, "[sbiiI]", &name, &is_paint, &columns, &rows, &stamp) || strchr(name, '/') ||
            columns < 2 || rows < 2 || columns > RG_MAX_TERRAIN_SAMPLES || rows > RG_MAX_TERRAIN_SAMPLES)
            return false;
        size_t size = size_of(&(RgGround){.is_paint = is_paint, .columns = columns, .rows = rows});
        if (size > left) return false;
        if (doc) {
            RgGround *ground = rg_doc_add_ground(doc, name, is_paint, columns, rows);
            memcpy(ground->values, at, size);
            ground->stamp = (uint64_t)stamp;
            rg_doc_show_ground(doc, ground, (RgTerrainRect){0, 0, columns, rows});
        }
        at += size;
        left -= size;
    }
    return true;
}

static bool restore(RgDoc *doc, const Header *header, const uint8_t *rest, size_t left, RgError *err) {
    RgDocContent content = {0};
    size_t size = (size_t)header->model_size;
    bool has_base = size || json_is_object(header->text);
    if (doc->kind == RG_DOC_TEXT) {
        content.text = json_incref(has_base ? header->text : doc->content.text);
        content.checked = rg_plan_check_text(content.text, doc->path, err);
    } else if (size) {
        RgBytes bytes = {memcpy(rg_alloc(size + 1, 1), rest, size), size};
        content.model = rg_model_decode(rg_document_parse(doc->path, bytes, err), doc->report, err);
    } else {
        content.model = rg_model_retain(doc->content.model);
    }
    rg_content_set_overlay(&content, header->edits);
    if (!content.model && !content.checked) {
        rg_content_free(&content);
        return false;
    }
    rg_doc_forget_history(doc);
    rg_doc_drop_grounds(doc);
    read_grounds(doc, header->grounds, rest + size, left - size);
    if (!rg_doc_take_content(doc, content, false, err)) {
        rg_doc_drop_grounds(doc);
        return false;
    }
    // With the stamps of then, whatever was saved since is a conflict.
    if (doc->kind == RG_DOC_OVERLAY) doc->overlay_stamp = (uint64_t)header->stamp;
    else if (has_base) doc->level_stamp = (uint64_t)header->stamp;
    doc->base_left_disk = has_base;
    doc->saved_serial = UINT64_MAX;
    return doc->wrote_autosave = true;
}

bool rg_doc_recover(RgDoc *doc, RgError *err) {
    char *path = autosave_path(doc);
    RgBytes file = {0};
    bool ok = rg_file_read(path ? path : "", RG_MAX_INPUT_BYTES, &file, err) && file.data;
    json_t *json = ok ? json_loads((char *)file.data, JSON_ALLOW_NUL, NULL) : NULL;
    size_t start = ok ? strlen((char *)file.data) + 1 : 0;
    Header header = {.format = ""};
    bool whole = json && start <= file.size &&
                 !json_unpack(json, "{sssisIsIsososo}", "format", &header.format, "version", &header.version, "stamp",
                              &header.stamp, "model_size", &header.model_size, "edits", &header.edits, "grounds",
                              &header.grounds, "text", &header.text) &&
                 strcmp(header.format, format_name) == 0 && header.version == AUTOSAVE_VERSION &&
                 json_is_object(header.edits) && (size_t)header.model_size <= file.size - start &&
                 read_grounds(NULL, header.grounds, file.data + start, file.size - start - (size_t)header.model_size);
    if (ok && !whole)
        rg_fail(err, (RgWhere){.file = path}, "is damaged, or from a newer redgem; discard it, or use that one");
    ok = whole && restore(doc, &header, file.data + start, file.size - start, err);
    json_decref(json);
    free(file.data);
    free(path);
    return ok;
}
