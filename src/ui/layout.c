// Sizes and places. Widths come first, since they decide where text wraps and so how tall things are.
#include "ui/lines.h"
#include "ui/state.h"

// In ems.
static const float track_width = 10, switch_width = 2.1F, caption_gap = 1.2F, arrows_width = 3, field_width = 12;
static const float bar_width = 14;
static const float menu_width = 400, thumb_width = 5, thumb_margin = 3, shortest_thumb = 24;

static bool flows(const RgWidget *child) {
    return child->anchor == RG_ANCHOR_NONE && child->visible;
}

static uint32_t flowing_count(const RgWidget *widget) {
    uint32_t count = 0;
    RG_EACH (child, widget->children) count += flows(*child);
    return count;
}

static float limited(float length, float most) {
    return most >= 0 ? fminf(length, most) : length;
}

RgVec2 rg_text_extent(const RgWidget *widget, const char *text, float most_width) {
    RgVec2 extent = {{0, 0}};
    float line_height = rg_widget_line_height(widget);
    while (text && widget->size > 0) {
        RgLine line = rg_line_break(widget->font, text, most_width / widget->size);
        extent = (RgVec2){{fmaxf(extent.x, line.width * widget->size), extent.y + line_height}};
        text = line.next;
    }
    return extent;
}

static float control_width(const RgWidget *widget) {
    if (widget->kind == RG_WIDGET_TOGGLE) return switch_width * widget->size;
    float width = track_width * widget->size;
    RG_EACH (item, widget->items)
        width = fmaxf(width, rg_text_extent(widget, *item, INFINITY).x + arrows_width * widget->size);
    return width;
}

static float children_width(const RgWidget *widget) {
    float widest = 0, sum = -widget->gap;
    RG_EACH (child, widget->children) {
        if (!flows(*child)) continue;
        widest = fmaxf(widest, (*child)->placed.natural_width);
        sum += (*child)->placed.natural_width + widget->gap;
    }
    if (widget->flow == RG_FLOW_GRID) return (widest + widget->gap) * floorf(widget->columns) - widget->gap;
    return widget->flow == RG_FLOW_ROW ? fmaxf(sum, 0) : widest;
}

static float content_width(const RgWidget *widget) {
    float text = *widget->text ? rg_text_extent(widget, widget->text, INFINITY).x : 0;
    switch (widget->kind) {
    case RG_WIDGET_IMAGE: {
        if (!widget->image) return 0;
        const RgImage *image = &widget->image->image;
        return (float)image->width * (widget->height >= 0 ? widget->height / (float)image->height : 1);
    }
    case RG_WIDGET_BAR: return fmaxf(text, bar_width * widget->size);
    case RG_WIDGET_FIELD: return field_width * widget->size;
    case RG_WIDGET_SLIDER:
    case RG_WIDGET_TOGGLE:
    case RG_WIDGET_CHOICE: return (text > 0 ? text + caption_gap * widget->size : 0) + control_width(widget);
    default: return fmaxf(text, children_width(widget));
    }
}

static void measure_natural_width(RgWidget *widget) {
    RG_EACH (child, widget->children)
        if ((*child)->visible) measure_natural_width(*child);
    float width = widget->width >= 0 ? widget->width : content_width(widget) + 2 * rg_widget_padding(widget).x;
    if (widget->modal && widget->width < 0) width = fmaxf(width, menu_width);
    widget->placed.natural_width = limited(width, widget->max_width);
}

// For a row's children that fill it.
static float share_of_row(const RgWidget *row, float room) {
    int sharing = 0;
    room += row->gap;
    RG_EACH (child, row->children) {
        if (!flows(*child)) continue;
        sharing += (*child)->width == RG_FILL;
        room -= row->gap + ((*child)->width == RG_FILL ? 0 : (*child)->placed.natural_width);
    }
    return sharing ? fmaxf(room, 0) / (float)sharing : 0;
}

static float cell_width(const RgWidget *widget, float room) {
    if (widget->flow == RG_FLOW_ROW) return share_of_row(widget, room);
    return widget->flow == RG_FLOW_GRID ? (room + widget->gap) / floorf(widget->columns) - widget->gap : room;
}

static float anchored_width(const RgWidget *widget, float room) {
    if (widget->width == RG_FILL) return room - 2 * widget->offset.x;
    // A lone label keeps its lines however narrow the picture is; a panel must stay within reach.
    bool yields = widget->kind == RG_WIDGET_PANEL && !widget->parent->parent;
    return yields ? fminf(widget->placed.natural_width, room) : widget->placed.natural_width;
}

// Each line of a flow: one child of a column, all of a row, or one row of a grid.
typedef struct {
    uint32_t end; // Among the children.
    float width, height;
    bool fills;
} Band;

static Band band_from(const RgWidget *widget, uint32_t first) {
    uint32_t room = widget->flow == RG_FLOW_ROW    ? UINT32_MAX
                    : widget->flow == RG_FLOW_GRID ? (uint32_t)widget->columns
                                                   : 1;
    Band band = {first, -widget->gap};
    for (; band.end < widget->children.count; band.end++) {
        const RgWidget *child = widget->children.items[band.end];
        if (!flows(child)) continue;
        if (!room--) break;
        band.width += child->placed.width + widget->gap;
        band.height = fmaxf(band.height, child->placed.height);
        band.fills |= child->height == RG_FILL || widget->flow == RG_FLOW_ROW;
    }
    return band;
}

static float children_height(const RgWidget *widget, int *filling_bands) {
    float height = -widget->gap;
    for (uint32_t first = flowing_count(widget) ? 0 : UINT32_MAX; first < widget->children.count;) {
        Band band = band_from(widget, first);
        height += band.height + widget->gap;
        *filling_bands += band.fills;
        first = band.end;
    }
    return fmaxf(height, 0);
}

static float content_height(const RgWidget *widget, float room) {
    const RgImage *image = widget->image ? &widget->image->image : NULL;
    if (widget->kind == RG_WIDGET_IMAGE) return image ? room * (float)image->height / (float)image->width : 0;
    float children = children_height(widget, &(int){0});
    if (widget->kind == RG_WIDGET_PANEL || (children > 0 && !*widget->text)) return children;
    bool wraps = widget->kind == RG_WIDGET_LABEL || widget->kind == RG_WIDGET_BUTTON;
    return fmaxf(children, wraps ? rg_text_extent(widget, widget->text, room).y : rg_widget_line_height(widget));
}

static void take_width(RgWidget *widget, float width) {
    RgVec2 padding = rg_widget_padding(widget);
    widget->placed.width = fmaxf(limited(width, widget->max_width), 0);
    float room = fmaxf(widget->placed.width - 2 * padding.x, 0), cell = cell_width(widget, room);
    RG_EACH (at, widget->children) {
        RgWidget *child = *at;
        bool stretches = child->width == RG_FILL ||
                         (child->width < 0 && widget->flow != RG_FLOW_ROW && child->kind != RG_WIDGET_IMAGE);
        if (flows(child)) take_width(child, stretches ? cell : child->placed.natural_width);
        else if (child->visible) take_width(child, anchored_width(child, widget->placed.width));
    }
    float height = widget->height >= 0 ? widget->height : content_height(widget, room) + 2 * padding.y;
    widget->placed.height = limited(height, widget->max_height);
}

static void place(RgWidget *widget, float left, float top, float height, RgArea clip);

static float along(float share, float room, float length, float offset) {
    return (room - length) * share + (share == 1 ? -offset : offset);
}

static void place_anchored(RgWidget *widget, RgArea within, RgArea clip) {
    float room = within.bottom - within.top, height = widget->placed.height;
    if (widget->height == RG_FILL) height = fmaxf(room - 2 * widget->offset.y, 0);
    else if (widget->kind == RG_WIDGET_PANEL && !widget->parent->parent) height = fminf(height, room);
    if (widget->over.generation) {
        RgVec2 spot = glms_vec2_add(rg_area_center(within), widget->spot);
        within = (RgArea){spot.x, spot.y, spot.x, spot.y};
    }
    int column = (int)widget->anchor % 3, row = (int)widget->anchor / 3;
    place(widget,
          within.left + along((float)column / 2, within.right - within.left, widget->placed.width, widget->offset.x),
          within.top + along((float)row / 2, within.bottom - within.top, height, widget->offset.y), height, clip);
}

static void place_band(RgWidget *widget, uint32_t first, Band band, RgArea room, RgArea clip) {
    float width = room.right - room.left, alignment = rg_widget_alignment(widget);
    float cell = widget->flow == RG_FLOW_ROW ? 0 : cell_width(widget, width);
    float left = room.left + (widget->flow == RG_FLOW_ROW ? (width - band.width) * alignment : 0);
    for (uint32_t i = first; i < band.end; i++) {
        RgWidget *child = widget->children.items[i];
        if (!flows(child)) continue;
        float own_cell = widget->flow == RG_FLOW_ROW ? child->placed.width : cell;
        float height = child->height == RG_FILL ? band.height : child->placed.height;
        place(child, left + (own_cell - child->placed.width) * alignment, room.top + (band.height - height) / 2, height,
              clip);
        left += own_cell + widget->gap;
    }
}

static void place(RgWidget *widget, float left, float top, float height, RgArea clip) {
    RgPlacement *placed = &widget->placed;
    placed->area = (RgArea){left, top, left + placed->width, top + height};
    placed->clip = clip;
    RgArea room = rg_content_area(widget);
    int filling = 0;
    float spare = room.bottom - room.top - children_height(widget, &filling);
    placed->overflow = widget->kind == RG_WIDGET_PANEL && spare < -0.01F && flowing_count(widget) ? -spare : 0;
    RgArea inner_clip = placed->overflow > 0 ? rg_area_meet(clip, rg_area_inset(placed->area, (RgVec2){{0, 2}})) : clip;
    room.top += widget->kind == RG_WIDGET_BUTTON && !filling ? spare / 2 : -rg_scrolled(widget);
    for (uint32_t first = 0; first < widget->children.count;) {
        Band band = band_from(widget, first);
        if (band.fills && spare > 0) band.height += spare / (float)filling;
        place_band(widget, first, band, room, inner_clip);
        room.top += band.height + widget->gap;
        first = band.end;
    }
    RG_EACH (child, widget->children)
        if ((*child)->visible && !flows(*child)) place_anchored(*child, placed->area, clip);
}

void rg_lay_out_alone(RgWidget *widget, RgArea screen) {
    measure_natural_width(widget);
    take_width(widget, anchored_width(widget, screen.right - screen.left));
    place_anchored(widget, screen, screen);
}

void rg_ui_keep_width(RgUi *ui, float shape) {
    ui->kept_shape = shape;
    rg_ui_touch(ui);
}

float rg_ui_stretch(const RgUi *ui, int width, int height) {
    return rg_view_stretch(ui->kept_shape, width, height);
}

void rg_ui_lay_out(RgUi *ui, int width, int height) {
    float units_high = RG_UI_HEIGHT * rg_ui_stretch(ui, width, height);
    RgVec2 size = {{(float)width * units_high / fmaxf((float)height, 1), units_high}};
    RgArea screen = {0, 0, size.x, size.y};
    if (!ui->needs_layout && glms_vec2_eqv(size, ui->laid_out_size)) return;
    ui->needs_layout = false;
    ui->laid_out_size = size;
    ui->screen.placed = (RgPlacement){screen, screen};
    RG_EACH (widget, ui->screen.children)
        if ((*widget)->visible) rg_lay_out_alone(*widget, screen);
}

void rg_ui_reveal(RgUi *ui, RgWidgetId id) {
    const RgWidget *widget = rg_ui_widget(ui, id);
    if (!widget) return;
    float top = widget->placed.area.top, bottom = widget->placed.area.bottom;
    for (RgWidget *list = widget->parent; list->parent; list = list->parent) {
        if (list->placed.overflow <= 0) continue;
        RgArea room = rg_content_area(list);
        float shift = fminf(top - room.top, fmaxf(bottom - room.bottom, 0));
        list->scroll = fmaxf(rg_scrolled(list) + shift, 0);
        top -= shift;
        bottom -= shift;
        rg_ui_touch(ui);
    }
}

RgArea rg_content_area(const RgWidget *widget) {
    return rg_area_inset(widget->placed.area, rg_widget_padding(widget));
}

RgArea rg_control_area(const RgWidget *widget) {
    RgArea area = rg_content_area(widget);
    if (*widget->text || widget->kind == RG_WIDGET_TOGGLE)
        area.left = fmaxf(area.right - control_width(widget), area.left);
    return area;
}

float rg_scrolled(const RgWidget *widget) {
    return fminf(widget->scroll, widget->placed.overflow);
}

RgArea rg_scroll_thumb(const RgWidget *widget) {
    RgArea track = rg_area_inset(widget->placed.area, (RgVec2){{thumb_margin, rg_widget_radius(widget) / 2 + 2}});
    float room = track.bottom - track.top, overflow = widget->placed.overflow;
    float length = fminf(fmaxf(room * room / (room + overflow), shortest_thumb), room);
    float top = track.top + (room - length) * rg_scrolled(widget) / overflow;
    return (RgArea){track.right - thumb_width, top, track.right, top + length};
}
