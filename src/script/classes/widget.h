// What the files of the UI's binding share.
#pragma once
#include "script/binding.h"

struct RClass *rg_rb_widget_class(mrb_state *mrb, const char *name); // One inside the module UI.
RgWidgetId rg_rb_widget_id(mrb_state *mrb, mrb_value widget);        // It may be gone.
const RgWidget *rg_rb_to_widget(mrb_state *mrb, mrb_value widget);   // Raises if it is gone.
// Convert any new value first: that can run Ruby, which can remove the widget.
RgWidget *rg_rb_edit_widget(mrb_state *mrb, mrb_value widget);
mrb_value rg_rb_widget(mrb_state *mrb, RgWidgetId id); // The same one each time. Nil for 0.
mrb_value rg_rb_widget_value(mrb_state *mrb, mrb_value self);

void rg_rb_define_widgets(mrb_state *mrb, struct RClass *ui);
void rg_rb_define_widget_settings(mrb_state *mrb);
// Runs the block with `widget` as the parent of what it makes.
mrb_value rg_rb_fill_widget(mrb_state *mrb, mrb_value widget, mrb_value block);
void rg_rb_set_widget_handler(mrb_state *mrb, mrb_value widget, RgUiEventKind event, mrb_value block);
