// Duplicating, copying and pasting.
#include <string.h>

#include "asset/json.h"
#include "editor/document/describe.h"
#include "editor/document/fields.h"
#include "editor/document/gltf.h"

static const char clipboard_format[] = "redgem objects";
enum { CLIPBOARD_VERSION = 1 };

static void rg_fields_reframe(json_t *fields, const RgAffine *from, const RgAffine *to) {
    RgPose was = rg_fields_read_pose(fields, rg_pose_identity(), NULL);
    RgAffine local = rg_affine_from_pose(&was), placed = rg_affine_mul(from, &local);
    RgPose pose = rg_pose_seen_from(to, &placed);
    rg_fields_write_pose(fields, &pose, &was, NULL);
}

json_t *rg_describe_from(const RgDoc *doc, const RgDocIds *tops, const RgAffine *frame) {
    RgDescriber describer = {doc};
    json_t *list = json_array();
    RG_EACH (top, *tops) {
        json_t *fields = rg_describe(&describer, rg_doc_item(doc, *top));
        RgAffine above = rg_doc_affine(doc, rg_doc_parent(doc, *top));
        if (frame) rg_fields_reframe(fields, &above, frame);
        json_array_append_new(list, fields);
    }
    rg_describer_free(&describer);
    return list;
}

// `fields` are as seen from `frame`, or from the parent if that is NULL.
static RgDocId put_copy(RgDoc *doc, json_t *fields, const RgAffine *frame, RgDocId parent, RgMap *taken) {
    const char *wanted = json_string_value(rg_json_member(fields, "name"));
    char *name = rg_doc_free_name(doc, wanted && *wanted ? wanted : "Object", taken);
    rg_fields_set(fields, "name", json_string(name));
    free(name);
    RgAffine above = rg_doc_affine(doc, parent);
    if (frame) rg_fields_reframe(fields, frame, &above);
    return rg_doc_put_object(doc, fields, parent);
}

static bool finish_copies(RgDoc *doc, bool ok, RgDocIds *copies, RgDocIds *made, RgError *err) {
    ok = rg_doc_finish(doc, ok, err);
    if (ok && made)
        RG_EACH (id, *copies) RG_PUSH(*made, *id);
    free(copies->items);
    return ok;
}

bool rg_doc_duplicate(RgDoc *doc, const RgDocId *ids, uint32_t count, RgDocIds *made, RgError *err) {
    RgDocIds tops = rg_doc_topmost(doc, ids, count), copies = {0};
    json_t *list = rg_describe_from(doc, &tops, NULL);
    RgMap taken = {0};
    rg_doc_begin(doc, "Duplicate");
    for (uint32_t i = 0; i < tops.count; i++) {
        RgDocId was = rg_doc_parent(doc, tops.items[i]), parent = rg_doc_real_parent(doc, was);
        while (!rg_doc_takes_children(doc, parent, err)) parent = rg_doc_parent(doc, parent);
        RgAffine frame = rg_doc_affine(doc, was);
        RG_PUSH(copies, put_copy(doc, json_array_get(list, i), parent == was ? NULL : &frame, parent, &taken));
    }
    rg_map_free(&taken);
    json_decref(list);
    free(tops.items);
    return finish_copies(doc, true, &copies, made, err);
}

char *rg_doc_copy(RgDoc *doc, const RgDocId *ids, uint32_t count) {
    RgDocIds tops = rg_doc_topmost(doc, ids, count);
    RgAffine world = rg_doc_affine(doc, 0);
    json_t *clip = json_pack("{sssiso}", "format", clipboard_format, "version", CLIPBOARD_VERSION, "objects",
                             rg_describe_from(doc, &tops, &world));
    char *text = tops.count ? rg_json_text(clip, false) : NULL;
    RG_EACH (ground, doc->grounds) (*ground)->copied |= text && strstr(text, (*ground)->name);
    json_decref(clip);
    free(tops.items);
    return text;
}

bool rg_doc_paste(RgDoc *doc, const char *text, RgDocId parent, RgDocIds *made, RgError *err) {
    json_t *clip = json_loads(text, 0, NULL), *list = NULL, *fields;
    const char *format = "";
    int version = 0;
    RgWhere where = {.file = doc->path};
    parent = rg_doc_real_parent(doc, parent);
    bool ok = clip && !json_unpack(clip, "{sssiso}", "format", &format, "version", &version, "objects", &list) &&
              strcmp(format, clipboard_format) == 0;
    size_t index;
    json_array_foreach (list, index, fields) ok &= json_is_object(fields);
    if (!ok) rg_fail(err, where, "the clipboard holds no objects; copy some first");
    else if (version > CLIPBOARD_VERSION)
        ok = rg_fail(err, where, "a newer redgem copied these objects; paste them there");
    ok = ok && rg_doc_takes_children(doc, parent, err);
    RgDocIds copies = {0};
    RgMap taken = {0};
    RgAffine world = rg_doc_affine(doc, 0);
    rg_doc_begin(doc, "Paste");
    json_array_foreach (ok ? list : NULL, index, fields) RG_PUSH(copies, put_copy(doc, fields, &world, parent, &taken));
    rg_map_free(&taken);
    json_decref(clip);
    return finish_copies(doc, ok, &copies, made, err);
}

struct RgDocParcel {
    char *text;
    RgModel *base;   // Whose meshes the text names.
    RgModel *packed; // The objects alone, at their places in the world.
};

static bool can_be_packed(const RgDoc *doc, const RgDocIds *tops) {
    bool uses_base = false;
    RG_EACH (top, *tops) {
        const RgPlanItem *first = rg_doc_item(doc, *top);
        if (rg_doc_is_part(doc, *top)) return false;
        for (const RgPlanItem *item = first; item < rg_doc_items(doc) + first->end; item++)
            uses_base |= item->mesh && item->model == doc->content.model;
    }
    return uses_base && rg_doc_can_delete(doc, tops, &(RgError){0});
}

RgDocParcel *rg_doc_parcel(RgDoc *doc, const RgDocId *ids, uint32_t count, const char *text) {
    RgDocIds tops = rg_doc_topmost(doc, ids, count);
    RgAffine world = rg_doc_affine(doc, 0);
    RgBytes bytes = {0};
    RgModel *packed = NULL;
    RgError err;
    if (doc->kind == RG_DOC_GLTF && can_be_packed(doc, &tops) && rg_doc_fold_gltf(doc, &tops, &world, &bytes, &err)) {
        const char *name = rg_doc_item(doc, tops.items[0])->name;
        bool is_plain = *name && *name != '.' && strlen(name) < 100 && !strchr(name, '/');
        char *file = rg_format("%s.glb", is_plain ? name : "Pasted"); // The prefab's, if it becomes one.
        packed = rg_gltf_bytes_decode(file, bytes, &err);
        free(file);
    }
    free(bytes.data);
    free(tops.items);
    if (!packed) return NULL;
    RgDocParcel *parcel = RG_NEW(RgDocParcel, 1);
    *parcel = (RgDocParcel){rg_copy_text(text), rg_model_retain(doc->content.model), packed};
    return parcel;
}

void rg_doc_parcel_free(RgDocParcel *parcel) {
    if (!parcel) return;
    rg_model_release(parcel->base);
    rg_model_release(parcel->packed);
    free(parcel->text);
    free(parcel);
}

bool rg_doc_paste_parcel(RgDoc *doc, const RgDocParcel *parcel, const char *text, RgDocId parent, RgDocIds *made,
                         RgError *err) {
    if (!parcel || parcel->base == doc->content.model || strcmp(parcel->text, text) != 0)
        return rg_doc_paste(doc, text, parent, made, err);
    RgDocIds copies = {0};
    rg_doc_begin(doc, "Paste");
    bool ok = rg_doc_import_model(doc, parcel->packed, (RgDocPlace){0}, &copies, err) && rg_doc_show(doc, err) &&
              rg_doc_move(doc, copies.items, copies.count, parent, 0, err);
    return finish_copies(doc, ok, &copies, made, err);
}
