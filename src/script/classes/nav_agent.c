// What walks an object. It is not called Agent, which games want for a script of their own.
#include "nav/agent.h"
#include "script/vm.h"
#include "world/object.h"

static RgNav *nav_of(mrb_state *mrb) {
    return rg_rb_host(mrb)->nav;
}

static RgObjectId agent_of(mrb_state *mrb, mrb_value self) {
    const RgObject *object = rg_object_get(rg_rb_host(mrb)->world, rg_rb_to_object(mrb, self));
    if (!object->settings.nav.agent)
        mrb_raisef(mrb, E_RUNTIME_ERROR, "\"%s\" is no longer an agent; set its agent property to true", object->name);
    return object->id;
}

static RgAgentStatus status_of(mrb_state *mrb, mrb_value self) {
    return rg_agent_status(nav_of(mrb), agent_of(mrb, self));
}

static mrb_value give_order(mrb_state *mrb, mrb_value self) {
    mrb_value goal, within;
    mrb_bool partial, follows;
    mrb_get_args(mrb, "oobb", &goal, &within, &partial, &follows);
    RgAgentOrder order = {
        .within = mrb_nil_p(within) ? -1 : (float)rg_rb_to_number_in(mrb, within, "within", 0, RG_NAV_MAX_RADIUS),
        .partial = partial};
    if (follows) order.target = rg_rb_to_object(mrb, goal);
    else order.point = rg_rb_to_place(mrb, goal);
    rg_agent_order(nav_of(mrb), agent_of(mrb, self), &order);
    return self;
}

static mrb_value stop(mrb_state *mrb, mrb_value self) {
    rg_agent_stop(nav_of(mrb), agent_of(mrb, self));
    return self;
}

static mrb_value face(mrb_state *mrb, mrb_value self) {
    rg_agent_face(nav_of(mrb), agent_of(mrb, self), rg_rb_to_place(mrb, mrb_get_arg1(mrb)));
    return self;
}

static mrb_value set_asleep(mrb_state *mrb, mrb_value self) {
    rg_agent_set_asleep(nav_of(mrb), agent_of(mrb, self), mrb_test(mrb_get_arg1(mrb)));
    return self;
}

static mrb_value is_asleep(mrb_state *mrb, mrb_value self) {
    return mrb_bool_value(status_of(mrb, self).asleep);
}

static mrb_value is_moving(mrb_state *mrb, mrb_value self) {
    RgAgentStatus status = status_of(mrb, self);
    return mrb_bool_value(!status.asleep && status.state != RG_AGENT_IDLE && status.state != RG_AGENT_BESIDE);
}

static mrb_value is_jumping(mrb_state *mrb, mrb_value self) {
    return mrb_bool_value(status_of(mrb, self).state == RG_AGENT_JUMPING);
}

static mrb_value has_arrived(mrb_state *mrb, mrb_value self) {
    return mrb_bool_value(status_of(mrb, self).arrived);
}

static mrb_value velocity(mrb_state *mrb, mrb_value self) {
    return rg_rb_vec3(mrb, status_of(mrb, self).velocity);
}

static mrb_value destination(mrb_state *mrb, mrb_value self) {
    RgAgentStatus status = status_of(mrb, self);
    return status.state == RG_AGENT_IDLE ? mrb_nil_value() : rg_rb_point(mrb, status.destination);
}

static mrb_value target(mrb_state *mrb, mrb_value self) {
    return rg_rb_object(mrb, status_of(mrb, self).target);
}

static mrb_value path(mrb_state *mrb, mrb_value self) {
    return rg_rb_points(mrb, rg_agent_path(nav_of(mrb), agent_of(mrb, self)));
}

static mrb_value object_agent(mrb_state *mrb, mrb_value self) {
    const RgObject *object = rg_object_get(rg_rb_host(mrb)->world, rg_rb_to_object(mrb, self));
    return object->settings.nav.agent ? rg_rb_part(mrb, object->id, "NavAgent") : mrb_nil_value();
}

void rg_rb_define_nav_agent(mrb_state *mrb) {
    static const RgMethod methods[] = {
        {"__order", give_order},
        {"stop", stop},
        {"face", face},
        {"asleep=", set_asleep},
        {"asleep?", is_asleep},
        {"moving?", is_moving},
        {"jumping?", is_jumping},
        {"arrived?", has_arrived},
        {"velocity", velocity},
        {"destination", destination},
        {"target", target},
        {"path", path},
        {0},
    };
    rg_rb_define_part(mrb, "NavAgent", methods);
    RgMethod getter[] = {{"agent", object_agent}, {0}};
    rg_rb_add_methods(mrb, mrb_class_get(mrb, "GameObject"), getter);
    rg_rb_add_methods(mrb, rg_rb_script(mrb)->behaviour, getter);
}

typedef struct {
    const RgBehaviour *behaviour;
    RgHook hook;
    const char *reason;
} News;

static mrb_value send_news(mrb_state *mrb, void *user) {
    const News *news = user;
    mrb_value reason = news->reason ? mrb_symbol_value(mrb_intern_cstr(mrb, news->reason)) : mrb_nil_value();
    rg_rb_send_hook(mrb, news->behaviour, news->hook, news->reason != NULL, &reason);
    return mrb_nil_value();
}

void rg_script_tell_agents(RgScript *script) {
    static const News kinds[] = {
        [RG_AGENT_ARRIVED] = {.hook = RG_HOOK_ARRIVE},
        [RG_AGENT_JUMPED] = {.hook = RG_HOOK_JUMP_LINK},
        [RG_AGENT_UNREACHABLE] = {.hook = RG_HOOK_PATH_FAILED, .reason = "unreachable"},
        [RG_AGENT_OFF_MESH] = {.hook = RG_HOOK_PATH_FAILED, .reason = "off_mesh"},
        [RG_AGENT_STUCK] = {.hook = RG_HOOK_PATH_FAILED, .reason = "stuck"},
        [RG_AGENT_LOST] = {.hook = RG_HOOK_PATH_FAILED, .reason = "lost"},
    };
    if (!script->host.nav) return;
    RG_EACH (event, *rg_agent_events(script->host.nav)) {
        if (!rg_script_is_alive(script, event->agent) || !rg_agent_event_is_current(script->host.nav, event)) continue;
        News news = kinds[event->news];
        for (RgBehaviour *at = rg_script_record(script, event->agent)->behaviours; at; at = at->next) {
            news.behaviour = at;
            if (at->started && at->parameters[news.hook] >= 0 && rg_script_is_running(script, at))
                rg_script_call_for(script, at, send_news, &news);
        }
    }
}
