// Tells behaviours what their objects touch, and which of their joints broke.
#include "physics/joint.h"
#include "script/vm.h"
#include "world/object.h"

typedef struct {
    RgBehaviour *behaviour;
    RgHook hook;
    RgObjectId other;
    const RgContact *contact; // For a collision's start, else NULL.
} News;

static mrb_value new_collision(mrb_state *mrb, const News *news) {
    const RgContact *contact = news->contact;
    RgVec3 toward_listener =
        rg_object_same(news->other, contact->a) ? contact->normal : glms_vec3_negate(contact->normal);
    mrb_value parts[] = {rg_rb_point(mrb, contact->point), rg_rb_vec3(mrb, toward_listener),
                         mrb_float_value(mrb, contact->impulse)};
    return mrb_obj_new(mrb, mrb_class_get(mrb, "Collision"), RG_COUNT(parts), parts);
}

static mrb_value send_news(mrb_state *mrb, void *user) {
    const News *news = user;
    bool detailed = news->contact && news->behaviour->parameters[news->hook] > 1;
    mrb_value arguments[] = {rg_rb_object(mrb, news->other), detailed ? new_collision(mrb, news) : mrb_nil_value()};
    if (news->hook == RG_HOOK_JOINT_BREAK) arguments[0] = rg_rb_part(mrb, news->other, "Joint");
    rg_rb_send_hook(mrb, news->behaviour, news->hook, 1 + detailed, arguments);
    return mrb_nil_value();
}

static void tell(RgScript *script, RgObjectId listener, News news) {
    if (!rg_object_get(script->host.world, listener)->active) return;
    for (RgBehaviour *at = rg_script_record(script, listener)->behaviours; at; at = at->next) {
        news.behaviour = at;
        if (at->started && !at->dormant && at->enabled && !at->stopped && !at->removed &&
            at->parameters[news.hook] >= 0)
            rg_script_call_for(script, at, send_news, &news);
    }
}

static void remember_touch(RgScript *script, RgObjectId touched, RgTouch touch) {
    const RgBehaviour *at = rg_script_record(script, touch.listener)->behaviours;
    while (at && at->parameters[touch.exit_hook] < 0) at = at->next;
    if (!at) return;
    RgObjectRecord *record = rg_script_record(script, touched);
    RG_PUSH(record->touches, touch);
}

static void forget_touch(RgScript *script, RgObjectId touched, RgTouch touch) {
    RgObjectRecord *record = rg_script_record(script, touched);
    for (uint32_t i = record->touches.count; i-- > 0;) {
        RgTouch known = record->touches.items[i];
        if (rg_object_same(known.listener, touch.listener) && known.exit_hook == touch.exit_hook)
            RG_SWAP_REMOVE(record->touches, i);
    }
}

static void tell_one_side(RgScript *script, const RgContact *contact, RgObjectId listener, RgObjectId other,
                          bool listens) {
    if (!rg_object_exists(script->host.world, other)) return; // Its contacts were ended when it was destroyed.
    bool trigger = contact->kind == RG_TRIGGER_ENTER || contact->kind == RG_TRIGGER_EXIT;
    bool ends = contact->kind == RG_TRIGGER_EXIT || contact->kind == RG_COLLISION_EXIT;
    RgTouch touch = {listener, trigger ? RG_HOOK_TRIGGER_EXIT : RG_HOOK_COLLISION_EXIT};
    if (ends) forget_touch(script, other, touch);
    if (!listens) return;
    if (!ends) remember_touch(script, other, touch);
    RgHook enter_hook = trigger ? RG_HOOK_TRIGGER_ENTER : RG_HOOK_COLLISION_ENTER;
    tell(script, listener,
         (News){.hook = ends ? touch.exit_hook : enter_hook,
                .other = other,
                .contact = contact->kind == RG_COLLISION_ENTER ? contact : NULL});
}

static void tell_break(RgScript *script, RgJointBreak broken) {
    RgObjectId listeners[] = {broken.joint, broken.body, broken.other};
    for (size_t i = rg_object_same(broken.joint, broken.body); i < RG_COUNT(listeners); i++)
        if (rg_script_is_alive(script, listeners[i]))
            tell(script, listeners[i], (News){.hook = RG_HOOK_JOINT_BREAK, .other = broken.joint});
}

void rg_script_tell_contacts(RgScript *script, const RgContacts *contacts) {
    RG_EACH (broken, *rg_physics_broken_joints(script->host.physics)) tell_break(script, *broken);
    RG_EACH (contact, *contacts) {
        // Decided first, so that the second still hears when the first one's hook destroys it.
        bool a_listens = rg_script_is_alive(script, contact->a), b_listens = rg_script_is_alive(script, contact->b);
        tell_one_side(script, contact, contact->a, contact->b, a_listens);
        tell_one_side(script, contact, contact->b, contact->a, b_listens);
    }
}

void rg_script_end_contacts(RgScript *script, RgObjectId id) {
    for (uint32_t i = 0; i < rg_script_record(script, id)->touches.count; i++) {
        RgTouch touch = rg_script_record(script, id)->touches.items[i];
        if (rg_script_is_alive(script, touch.listener))
            tell(script, touch.listener, (News){.hook = touch.exit_hook, .other = id});
    }
}
