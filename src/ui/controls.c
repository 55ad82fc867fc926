// What buttons, sliders, toggles and choices do when they are used.
#include "ui/state.h"

enum { KEY_STEPS_ACROSS_A_SLIDER = 20 };

static void change(RgUi *ui, RgWidget *control, double value) {
    if (value == control->value) return;
    control->value = value;
    rg_ui_tell(ui, RG_UI_CHANGE, control);
}

bool rg_control_adjust(RgUi *ui, RgWidget *control, int direction) {
    double count = control->items.count;
    if (control->kind == RG_WIDGET_CHOICE && count > 0)
        change(ui, control, fmod(control->value + direction + count, count));
    if (control->kind == RG_WIDGET_SLIDER) {
        double step = control->step > 0 ? control->step : (control->max - control->min) / KEY_STEPS_ACROSS_A_SLIDER;
        change(ui, control, rg_widget_allowed(control, control->value + direction * step));
    }
    return control->kind == RG_WIDGET_CHOICE || control->kind == RG_WIDGET_SLIDER;
}

void rg_control_activate(RgUi *ui, RgWidget *control) {
    if (control->kind == RG_WIDGET_BUTTON) rg_ui_tell(ui, RG_UI_CLICK, control);
    if (control->kind == RG_WIDGET_FIELD) rg_ui_tell(ui, RG_UI_SUBMIT, control);
    if (control->kind == RG_WIDGET_TOGGLE) change(ui, control, control->value == 0);
    if (control->kind == RG_WIDGET_CHOICE) rg_control_adjust(ui, control, 1);
}

void rg_control_point_at(RgUi *ui, RgWidget *control, float x) {
    RgArea area = rg_control_area(control);
    float share = (x - area.left) / fmaxf(area.right - area.left, 1);
    if (control->kind == RG_WIDGET_SLIDER)
        change(ui, control, rg_widget_allowed(control, control->min + share * (control->max - control->min)));
    else if (control->kind == RG_WIDGET_CHOICE) rg_control_adjust(ui, control, share > -0.1F && share < 0.3F ? -1 : 1);
    else if (control->kind == RG_WIDGET_FIELD) rg_field_point_at(control, x);
    else rg_control_activate(ui, control);
}
