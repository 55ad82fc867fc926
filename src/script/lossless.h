// Ruby data as JSON that gives the same data back. docs/saves.md describes the form.
#pragma once
#include "script/binding.h"

// A new reference. Raises, having allocated nothing, if the value holds something that is not plain data.
json_t *rg_rb_to_lossless(mrb_state *mrb, mrb_value value);
mrb_value rg_rb_from_lossless(mrb_state *mrb, const json_t *value); // Raises if it is not in that form.
