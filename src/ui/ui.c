// The tree of widgets, and the files that they use.
#include <string.h>

#include "base/file.h"
#include "ui/state.h"

enum { MAX_IMAGE_BYTES = 128 << 20, MAX_IMAGE_SIDE = 8192 };

RgUi *rg_ui_create(void) {
    RgUi *ui = RG_NEW(RgUi, 1);
    ui->screen = (RgWidget){.visible = true, .enabled = true, .opacity = 1};
    ui->fonts = rg_fonts_create();
    ui->repeating = RG_INTENT_COUNT;
    rg_ui_touch(ui);
    return ui;
}

void rg_ui_destroy(RgUi *ui) {
    if (!ui) return;
    rg_ui_clear(ui);
    rg_fonts_destroy(ui->fonts);
    RG_EACH (loaded, ui->images) {
        free(loaded->image->image.pixels);
        free(loaded->image);
        free(loaded->path);
    }
    rg_map_free(&ui->indices);
    void *lists[] = {ui->screen.children.items, ui->widgets.items,    ui->removed.items,  ui->images.items,
                     ui->events.items,          ui->list.quads.items, ui->list.runs.items};
    for (size_t i = 0; i < RG_COUNT(lists); i++) free(lists[i]);
    free(ui);
}

static void release(RgUi *ui, RgWidget *widget) {
    RG_EACH (child, widget->children) release(ui, *child);
    uint64_t index = 0;
    rg_map_get(&ui->indices, widget->id, &index);
    rg_map_set(&ui->indices, ui->widgets.items[ui->widgets.count - 1]->id, index);
    RG_SWAP_REMOVE(ui->widgets, index);
    rg_map_remove(&ui->indices, widget->id);
    RG_PUSH(ui->removed, widget->id);
    rg_texts_free(&widget->items);
    void *blocks[] = {widget->children.items, widget->text, widget->tooltip, widget->placeholder, widget};
    for (size_t i = 0; i < RG_COUNT(blocks); i++) free(blocks[i]);
    rg_ui_touch(ui);
}

void rg_ui_clear(RgUi *ui) {
    RG_EACH (widget, ui->screen.children) release(ui, *widget);
    ui->screen.children.count = 0;
    ui->capturing = false;
}

RgWidget *rg_ui_add(RgUi *ui, RgWidgetKind kind, RgWidgetId parent_id, RgError *err) {
    RgWidget *parent = parent_id ? rg_ui_widget(ui, parent_id) : &ui->screen;
    int depth = 0;
    for (const RgWidget *at = parent; at; at = at->parent) depth++;
    if (!parent) rg_fail(err, (RgWhere){0}, "the panel for this widget was removed; make another");
    else if (depth > RG_MAX_WIDGET_DEPTH)
        rg_fail(err, (RgWhere){0}, "widgets nest at most %d deep; use fewer panels", RG_MAX_WIDGET_DEPTH);
    else if (ui->widgets.count == RG_MAX_WIDGETS)
        rg_fail(err, (RgWhere){0}, "the screen holds at most %d widgets; make each once and then change it",
                RG_MAX_WIDGETS);
    else {
        RgWidget *widget = RG_NEW(RgWidget, 1);
        *widget = (RgWidget){++ui->last_id, .parent = parent, .font = rg_fonts_built_in(ui->fonts)};
        rg_widget_init(widget, kind, !parent_id);
        rg_map_set(&ui->indices, widget->id, ui->widgets.count);
        RG_PUSH(ui->widgets, widget);
        RG_PUSH(parent->children, widget);
        rg_ui_touch(ui);
        return widget;
    }
    return NULL;
}

void rg_ui_remove(RgUi *ui, RgWidgetId id) {
    RgWidget *widget = rg_ui_widget(ui, id);
    if (!widget) return;
    RgWidget *parent = widget->parent;
    uint32_t kept = 0;
    RG_EACH (sibling, parent->children)
        if (*sibling != widget) parent->children.items[kept++] = *sibling;
    parent->children.count = kept;
    release(ui, widget);
}

RgWidgetIds *rg_ui_removed(RgUi *ui) {
    return &ui->removed;
}

const RgWidget *rg_ui_screen(const RgUi *ui) {
    return &ui->screen;
}

RgWidget *rg_ui_widget(const RgUi *ui, RgWidgetId id) {
    uint64_t index;
    return id && rg_map_get(&ui->indices, id, &index) ? ui->widgets.items[index] : NULL;
}

const RgWidget *rg_ui_find(const RgUi *ui, RgWidgetId id) {
    return rg_ui_widget(ui, id);
}

RgWidget *rg_ui_edit(RgUi *ui, RgWidgetId id) {
    rg_ui_touch(ui);
    return rg_ui_widget(ui, id);
}

bool rg_ui_set_text(RgUi *ui, char **text, const char *wanted, RgError *err) {
    if (strcmp(*text, wanted) == 0) return true; // Scripts set a score in every step.
    size_t size = strlen(wanted);
    if (size > RG_MAX_WIDGET_BYTES)
        return rg_fail(err, (RgWhere){0}, "the text is %zu bytes, and a widget holds %d; show less at once", size,
                       RG_MAX_WIDGET_BYTES);
    *text = memcpy(rg_resize(*text, size + 1, 1), wanted, size + 1);
    rg_ui_touch(ui);
    return true;
}

RgFont *rg_ui_font(RgUi *ui, const char *path, RgError *err) {
    return path ? rg_fonts_load(ui->fonts, path, err) : rg_fonts_built_in(ui->fonts);
}

// Filtering would otherwise bleed the color of clear pixels into the edges.
static void multiply_by_alpha(const RgImage *image) {
    uint8_t *end = image->pixels + (size_t)image->width * image->height * 4;
    for (uint8_t *pixel = image->pixels; pixel < end; pixel += 4)
        for (int i = 0; i < 3; i++) pixel[i] = (uint8_t)((pixel[i] * pixel[3] + 127) / 255);
}

static bool read_image(const char *path, RgUiImage *out, RgError *err) {
    RgBytes bytes;
    if (!rg_file_read(path, MAX_IMAGE_BYTES, &bytes, err)) return false;
    out->hash = rg_hash_bytes(0, bytes.data, bytes.size);
    bool ok = rg_image_decode(&(RgImageSource){path, bytes.data, bytes.size}, MAX_IMAGE_SIDE, &out->image, err);
    free(bytes.data);
    if (ok) multiply_by_alpha(&out->image);
    return ok;
}

const RgUiImage *rg_ui_image(RgUi *ui, const char *path, RgError *err) {
    RG_EACH (loaded, ui->images)
        if (strcmp(loaded->path, path) == 0) return loaded->image;
    RgUiImage read;
    if (!read_image(path, &read, err)) return NULL;
    RgUiImage *image = RG_NEW(RgUiImage, 1);
    *image = read;
    RG_PUSH(ui->images, (RgLoadedImage){rg_copy_text(path), image});
    return image;
}

RgReloadResult rg_ui_reload_image(RgUi *ui, const char *path, RgReport *report) {
    RgReloadResult result = RG_RELOAD_UNUSED;
    RG_EACH (loaded, ui->images) {
        if (!rg_file_is_same(loaded->path, path)) continue;
        RgUiImage read;
        RgError err;
        if (!read_image(path, &read, &err)) {
            rg_report_error(report, RG_PROBLEM, &err);
            return RG_RELOAD_REFUSED;
        }
        free(loaded->image->image.pixels);
        *loaded->image = read;
        rg_ui_touch(ui);
        result = RG_RELOAD_DONE;
    }
    return result;
}

RgReloadResult rg_ui_reload_font(RgUi *ui, const char *path, RgReport *report) {
    rg_ui_touch(ui);
    return rg_fonts_reload(ui->fonts, path, report);
}

const RgWidget *rg_ui_top_menu(const RgUi *ui) {
    const RgWidget *menu = NULL;
    RG_EACH (widget, ui->screen.children)
        if ((*widget)->modal && rg_widget_is_shown(*widget)) menu = *widget;
    return menu;
}

bool rg_ui_pauses(const RgUi *ui) {
    RG_EACH (widget, ui->screen.children)
        if ((*widget)->pauses && (*widget)->visible) return true;
    return false;
}

void rg_ui_tell(RgUi *ui, RgUiEventKind kind, const RgWidget *widget) {
    RG_PUSH(ui->events, (RgUiEvent){kind, widget->id});
    rg_ui_touch(ui);
}
