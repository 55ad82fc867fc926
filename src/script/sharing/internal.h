// What the files of this folder and classes/network.c share.
#pragma once
#include "script/sharing.h"
#include "script/vm.h"

// As ruby/on_demand/network.rb numbers them.
typedef enum { RG_RUNS_AS_USUAL, RG_RUNS_EVERYWHERE, RG_RUNS_ON_SERVER, RG_RUNS_ON_CLIENTS, RG_RUNS_ON_OWNER } RgRunsOn;

mrb_value rg_rb_network(mrb_state *mrb); // The module, loaded if need be.

// values.c
// Runs no Ruby and never raises. Returns what is wrong, or NULL.
const char *rg_rb_to_wire(mrb_state *mrb, RgWriter *writer, mrb_value value);
// The bytes have passed rg_wire_is_value. An object that is not here is nil, and sets `*incomplete`.
mrb_value rg_rb_from_wire(mrb_state *mrb, RgBlob blob, bool *incomplete);
