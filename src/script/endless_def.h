// mruby 3.1 gives `def name = ...` no place for its block, so `yield` and `super` there read some other value instead.
// `def name() = ...` is compiled correctly.
#pragma once
#include <mruby.h>

// A copy of the source, to be freed, with those brackets on each line of code that needs them. NULL if none does.
char *rg_bracket_endless_defs(mrb_state *mrb, const char *source, size_t size);
