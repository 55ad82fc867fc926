// Small immutable values that live inside their Ruby object, so that making one needs no malloc.
#pragma once
#include <mruby.h>
#include <mruby/istruct.h>

static inline mrb_value rg_rb_inline_allocate(mrb_state *mrb, struct RClass *class) {
    // MRB_SET_FROZEN_FLAG would read back a word that was just written byte by byte, which stalls the processor.
    static const struct RBasic frozen = {.flags = MRB_FL_OBJ_IS_FROZEN};
    const size_t last_flags = offsetof(struct RBasic, gcnext) + sizeof(void *) + 3;
    struct RBasic *object = mrb_obj_alloc(mrb, MRB_TT_ISTRUCT, class);
    memcpy((char *)object + last_flags, (const char *)&frozen + last_flags, 1);
    return mrb_obj_value(object);
}

// `size` is at most ISTRUCT_DATA_SIZE: three doubles.
static inline mrb_value rg_rb_inline_new(mrb_state *mrb, struct RClass *class, const void *data, size_t size) {
    mrb_value value = rg_rb_inline_allocate(mrb, class);
    memcpy(mrb_istruct_ptr(value), data, size);
    return value;
}

// NULL unless `value` is of exactly this class.
static inline void *rg_rb_inline_peek(mrb_value value, const struct RClass *class) {
    return mrb_istruct_p(value) && RISTRUCT(value)->c == class ? ISTRUCT_PTR(value) : NULL;
}
