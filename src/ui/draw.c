// How each kind of widget looks.
#include "ui/canvas.h"
#include "ui/state.h"

static const RgVec4 white = {{1, 1, 1, 1}}, backdrop = {{0.002F, 0.003F, 0.006F, 0.55F}};
static const RgVec4 tooltip_background = {{0.003F, 0.004F, 0.007F, 0.97F}};
static const float disabled_opacity = 0.4F, tooltip_gap = 6, tooltip_width = 340, tooltip_size = 17;

static RgVec4 faded(RgVec4 color, float opacity) {
    color.w *= opacity;
    return color;
}

static RgArea around(float x, float y, float half_width, float half_height) {
    return (RgArea){x - half_width, y - half_height, x + half_width, y + half_height};
}

static void draw_pill(const RgCanvas *canvas, RgArea area, RgVec4 color) {
    rg_canvas_box(canvas, area, (RgBoxLook){color, .radius = area.bottom - area.top});
}

static bool is_lit(const RgUi *ui, const RgWidget *widget) {
    if (!rg_can_focus(ui, widget)) return false;
    if (widget->id == ui->focused) return true;
    return !ui->menu && widget->kind != RG_WIDGET_FIELD && rg_widget_is_within(rg_ui_widget(ui, ui->hovered), widget);
}

static void draw_background(const RgUi *ui, const RgCanvas *canvas, const RgWidget *widget) {
    RgBoxLook look = {widget->background, widget->border_color, widget->border, rg_widget_radius(widget)};
    bool lit = is_lit(ui, widget), is_button = widget->kind == RG_WIDGET_BUTTON;
    if (widget->image) {
        look.image = widget->image;
        look.color = widget->kind == RG_WIDGET_IMAGE ? widget->color : white;
    }
    if (lit && (widget->image || widget->kind == RG_WIDGET_FIELD)) {
        look.border_color = widget->accent;
        look.border = fmaxf(look.border, 2);
    } else if (lit && is_button) look.color = widget->accent;
    if (is_button && widget->id == ui->held) look.color = glms_vec4_mul(look.color, (RgVec4){{0.55F, 0.55F, 0.55F, 1}});
    rg_canvas_box(canvas, widget->placed.area, look);
    if (lit && !is_button && widget->kind != RG_WIDGET_FIELD)
        rg_canvas_box(canvas, widget->placed.area,
                      (RgBoxLook){faded(widget->color, 0.08F), widget->accent, 2, look.radius});
}

static void draw_bar(RgCanvas canvas, const RgWidget *bar) {
    RgArea area = rg_content_area(bar), filled = area;
    filled.right = area.left + (area.right - area.left) * rg_widget_share(bar) + canvas.shift.x;
    // Cut rather than squeezed, so that the last sliver keeps the bar's round end.
    canvas.clip.right = fminf(canvas.clip.right, filled.right);
    rg_canvas_box(&canvas, area, (RgBoxLook){bar->accent, .radius = rg_widget_radius(bar)});
}

static void draw_slider(const RgCanvas *canvas, const RgWidget *slider) {
    RgArea area = rg_control_area(slider);
    float y = rg_area_center(area).y, thickness = slider->size * 0.14F, knob = slider->size * 0.42F;
    float x = area.left + (area.right - area.left) * rg_widget_share(slider);
    draw_pill(canvas, (RgArea){area.left, y - thickness, area.right, y + thickness}, faded(slider->color, 0.2F));
    draw_pill(canvas, (RgArea){area.left, y - thickness, x, y + thickness}, slider->accent);
    draw_pill(canvas, around(x, y, knob, knob), slider->color);
}

static void draw_toggle(const RgCanvas *canvas, const RgWidget *toggle) {
    RgArea area = rg_control_area(toggle);
    float y = rg_area_center(area).y, half = toggle->size * 0.56F, knob = half * 0.76F;
    bool on = toggle->value != 0;
    draw_pill(canvas, (RgArea){area.left, y - half, area.right, y + half},
              on ? toggle->accent : faded(toggle->color, 0.2F));
    draw_pill(canvas, around(on ? area.right - half : area.left + half, y, knob, knob), toggle->color);
}

static void draw_choice(const RgCanvas *canvas, const RgWidget *choice) {
    RgArea area = rg_control_area(choice);
    RgVec4 quiet = faded(choice->color, 0.6F);
    rg_canvas_text(canvas, choice, "<", area, (RgTextLook){quiet, 0});
    rg_canvas_text(canvas, choice, ">", area, (RgTextLook){quiet, 1});
    if (choice->value < choice->items.count)
        rg_canvas_text(canvas, choice, choice->items.items[(int)choice->value], area,
                       (RgTextLook){choice->color, 0.5F});
}

static void draw_field(const RgUi *ui, RgCanvas canvas, const RgWidget *field) {
    RgArea area = rg_content_area(field);
    canvas.clip = rg_area_meet(canvas.clip, rg_area_inset(field->placed.area, (RgVec2){{4, 0}}));
    if (!*field->text)
        rg_canvas_text(&canvas, field, field->placeholder, area, (RgTextLook){faded(field->color, 0.4F)});
    area.left = rg_field_text_left(field);
    rg_canvas_text(&canvas, field, field->text, area, (RgTextLook){field->color});
    if (is_lit(ui, field))
        rg_canvas_box(&canvas, around(rg_field_caret_x(field), rg_area_center(area).y, 1, field->size * 0.55F),
                      (RgBoxLook){field->color});
}

static void draw_widget(const RgUi *ui, RgCanvas canvas, const RgWidget *widget) {
    if (!rg_widget_is_shown(widget)) return;
    canvas.clip = widget->placed.clip;
    canvas.opacity *= widget->opacity * (widget->enabled ? 1 : disabled_opacity);
    draw_background(ui, &canvas, widget);
    if (widget->kind == RG_WIDGET_BAR) draw_bar(canvas, widget);
    if (widget->kind == RG_WIDGET_SLIDER) draw_slider(&canvas, widget);
    if (widget->kind == RG_WIDGET_TOGGLE) draw_toggle(&canvas, widget);
    if (widget->kind == RG_WIDGET_CHOICE) draw_choice(&canvas, widget);
    bool wraps = widget->kind == RG_WIDGET_LABEL || widget->kind == RG_WIDGET_BUTTON;
    if (widget->kind == RG_WIDGET_FIELD) draw_field(ui, canvas, widget);
    else
        rg_canvas_text(&canvas, widget, widget->text, rg_content_area(widget),
                       (RgTextLook){widget->color, rg_widget_alignment(widget), wraps});
    RG_EACH (child, widget->children) draw_widget(ui, canvas, *child);
    if (widget->placed.overflow > 0) draw_pill(&canvas, rg_scroll_thumb(widget), faded(white, 0.35F));
}

// Below its widget, or above where there is no room.
static void draw_tooltip(RgUi *ui, RgCanvas canvas) {
    const RgWidget *owner = rg_ui_widget(ui, ui->resting);
    if (!owner || ui->resting_steps < RG_TOOLTIP_STEPS || !*owner->tooltip || !owner->visible) return;
    RgWidget tip = {.kind = RG_WIDGET_LABEL,
                    .parent = &ui->screen,
                    .width = RG_AUTOMATIC,
                    .height = RG_AUTOMATIC,
                    .max_width = tooltip_width,
                    .max_height = RG_AUTOMATIC,
                    .padding = {{12, 7}},
                    .text = owner->tooltip,
                    .font = owner->font,
                    .size = tooltip_size,
                    .border = 1,
                    .radius = RG_AUTOMATIC,
                    .opacity = 1,
                    .color = white,
                    .background = tooltip_background,
                    .border_color = faded(white, 0.25F),
                    .visible = true,
                    .enabled = true};
    RgArea screen = ui->screen.placed.area, area = owner->placed.area;
    rg_lay_out_alone(&tip, screen);
    float below = area.bottom + tooltip_gap;
    canvas.shift.x = fmaxf(fminf(rg_area_center(area).x - tip.placed.width / 2, screen.right - tip.placed.width), 0);
    canvas.shift.y = below + tip.placed.height <= screen.bottom ? below : area.top - tooltip_gap - tip.placed.height;
    draw_widget(ui, canvas, &tip);
}

const RgDrawList *rg_ui_draw(RgUi *ui, int width, int height, float blend) {
    if (!ui->needs_drawing && !ui->gliding && width == ui->drawn_width && height == ui->drawn_height) return &ui->list;
    ui->needs_drawing = false;
    ui->drawn_width = width;
    ui->drawn_height = height;
    ui->list.quads.count = ui->list.runs.count = 0;
    rg_ui_lay_out(ui, width, height);
    RgCanvas canvas = {&ui->list, (float)height / ui->laid_out_size.y, .clip = ui->screen.placed.area, .opacity = 1};
    // What is over an object belongs to the world, so it goes behind the rest.
    RG_EACH (widget, ui->screen.children) {
        RgCanvas moved = canvas;
        moved.shift = glms_vec2_scale(glms_vec2_sub((*widget)->spot_before, (*widget)->spot), 1 - blend);
        if ((*widget)->over.generation && !(*widget)->modal) draw_widget(ui, moved, *widget);
    }
    RG_EACH (widget, ui->screen.children)
        if (!(*widget)->over.generation && !(*widget)->modal) draw_widget(ui, canvas, *widget);
    const RgWidget *menu = rg_ui_top_menu(ui);
    if (menu) {
        rg_canvas_box(&canvas, canvas.clip, (RgBoxLook){faded(backdrop, menu->opacity)});
        draw_widget(ui, canvas, menu);
    }
    draw_tooltip(ui, canvas);
    rg_fonts_share_atlas(ui->fonts, &ui->list);
    return &ui->list;
}
