// Saving. Every file is written in full beside its place before any takes that place.
#include <errno.h>
#include <stdio.h>
#include <string.h>

#include "asset/gray_image.h"
#include "base/file_guard.h"
#include "base/process.h"
#include "base/tree.h"
#include "editor/document/fields.h"
#include "editor/document/state.h"

typedef struct {
    char *path, *draft;
} Staged;

typedef RG_ARRAY(Staged) Staging;

static bool lacks_room(int cause) {
    return cause == ENOSPC || cause == EDQUOT || cause == EFBIG;
}

static bool refuse(const char *path, int cause, RgError *err) {
    return rg_fail(err, (RgWhere){.file = path}, "cannot be saved: %s; %s, and save again", strerror(cause),
                   lacks_room(cause) ? "make room" : "allow writing there");
}

// Adds an empty draft. A link is followed, so that it stays a link.
static const char *stage(Staging *staging, const char *path, RgError *err) {
    char *real = rg_path_real(path), *folder = rg_path_folder(real ? real : path);
    Staged staged = {real ? real : rg_copy_text(path),
                     rg_format("%s/.%s.%ld.tmp", folder, rg_path_name(path), rg_process_id())};
    RG_PUSH(*staging, staged);
    bool ok = rg_folder_make(folder, err);
    free(folder);
    if (!ok) return NULL;
    FILE *draft = real && !rg_file_is_writable(real) ? NULL : fopen(staged.draft, "wbe");
    if (!draft) refuse(path, errno, err);
    else fclose(draft);
    return draft ? staged.draft : NULL;
}

static bool stage_bytes(Staging *staging, const char *path, RgBytes bytes, RgError *err) {
    const char *draft = stage(staging, path, err);
    if (!draft) return false;
    FILE *file = fopen(draft, "wbe");
    bool ok = file && fwrite(bytes.data, 1, bytes.size, file) == bytes.size && fflush(file) == 0;
    int cause = errno;
    if (file && fclose(file) != 0 && ok) return refuse(path, errno, err);
    return ok || refuse(path, cause, err);
}

static bool stage_ground(Staging *staging, const RgGround *ground, RgError *err) {
    const char *draft = stage(staging, ground->path, err);
    RgError why;
    if (!draft) return false;
    errno = 0;
    bool ok = ground->is_paint
                  ? rg_image_write_png(&(RgImage){ground->columns, ground->rows, ground->values}, draft, &why)
                  : rg_gray_image_write_png(&(RgGrayImage){ground->columns, ground->rows, (uint16_t *)ground->values},
                                            draft, &why);
    if (!ok && lacks_room(errno)) return refuse(ground->path, errno, err);
    return ok || rg_fail(err, (RgWhere){.file = ground->path}, "cannot be saved: %s", why.text);
}

// Puts the drafts in place if `ok`, and frees the staging either way.
static bool commit(Staging *staging, bool ok, RgError *err) {
    RG_EACH (file, *staging) {
        if (ok) rg_file_copy_permissions(file->path, file->draft);
        ok = ok && (rg_path_reach_disk(file->draft) || refuse(file->path, errno, err));
    }
    RG_EACH (file, *staging) {
        ok = ok && (rename(file->draft, file->path) == 0 || refuse(file->path, errno, err));
        char *folder = rg_path_folder(file->path);
        if (ok) rg_path_reach_disk(folder);
        else rg_file_remove(file->draft);
        free(folder);
        free(file->path);
        free(file->draft);
    }
    free(staging->items);
    return ok;
}

bool rg_doc_write_new_file(const char *path, RgBytes bytes, RgError *err) {
    Staging staging = {0};
    return commit(&staging, stage_bytes(&staging, path, bytes, err), err);
}

bool rg_doc_write_ground(RgGround *ground, RgError *err) {
    Staging staging = {0};
    if (!commit(&staging, stage_ground(&staging, ground, err), err)) return false;
    ground->unsaved = false;
    ground->stamp = rg_file_stamp(ground->path);
    return true;
}

static bool check_unchanged(const char *path, uint64_t known, RgError *err) {
    uint64_t stamp = rg_file_stamp(path);
    return !stamp || stamp == known ||
           rg_fail(err, (RgWhere){.file = path},
                   "was changed by another program; reload it, or choose to overwrite it");
}

static bool make_bytes(RgDoc *doc, RgBytes *out, RgError *err) {
    if (doc->kind == RG_DOC_GLTF) return rg_doc_fold_gltf(doc, NULL, NULL, out, err);
    json_t *json = doc->kind == RG_DOC_TEXT ? rg_doc_fold_text(doc, err) : rg_content_overlay(&doc->content);
    char *text = json ? rg_json_text(json, false) : NULL;
    *out = (RgBytes){(uint8_t *)text, text ? strlen(text) : 0};
    json_decref(json);
    return text;
}

static bool is_wanted(const RgDoc *doc, const RgGround *ground) {
    return ground->copied || rg_doc_uses_ground(doc, ground);
}

static bool is_due(const RgDoc *doc, const RgGround *ground) {
    return (ground->unsaved || rg_file_stamp(ground->path) != ground->stamp) && is_wanted(doc, ground);
}

bool rg_doc_save(RgDoc *doc, bool overwrite, RgError *err) {
    rg_doc_end_groups(doc);
    uint64_t *stamp = doc->kind == RG_DOC_OVERLAY ? &doc->overlay_stamp : &doc->level_stamp;
    Staging staging = {0};
    RgBytes bytes = {0};
    bool ok = make_bytes(doc, &bytes, err);
    // The level comes last, so that it never names a picture that is not there.
    RG_EACH (ground, doc->grounds)
        if (ok && is_due(doc, *ground))
            ok = (overwrite || check_unchanged((*ground)->path, (*ground)->stamp, err)) &&
                 stage_ground(&staging, *ground, err);
    ok = ok && stage_bytes(&staging, doc->save_path, bytes, err) &&
         (overwrite || check_unchanged(doc->save_path, *stamp, err));
    free(bytes.data);
    if (!commit(&staging, ok, err)) return false;
    RG_EACH (ground, doc->grounds) {
        if (is_wanted(doc, *ground)) (*ground)->unsaved = false;
        (*ground)->stamp = rg_file_stamp((*ground)->path);
    }
    *stamp = rg_file_stamp(doc->save_path);
    doc->base_left_disk = doc->kind != RG_DOC_OVERLAY;
    rg_doc_mark_saved(doc);
    if (doc->wrote_autosave) rg_doc_discard_autosave(doc);
    return true;
}
