// How a Ruby class is bound: one file in classes/, whose rg_rb_define_NAME is declared here and listed in script.c.
// What reads better in Ruby, keyword arguments included, goes in ruby/NAME.rb, which is loaded afterwards. A method
// that only ruby/ should call starts with two underscores. ruby/on_demand/NAME.rb costs nothing at start-up: it is
// loaded when a script first names its constant.
//
// Unpack, call the engine, wrap the answer. Whatever takes an mrb_state can raise, and a raise is a longjmp: hold no
// malloc block or JSON reference across one.
#pragma once
#include <mruby.h>
#include <mruby/array.h>
#include <mruby/class.h>
#include <mruby/compile.h>
#include <mruby/data.h>
#include <mruby/error.h>
#include <mruby/hash.h>
#include <mruby/proc.h>
#include <mruby/string.h>
#include <mruby/variable.h>

#include "script/script.h"

const RgScriptHost *rg_rb_host(mrb_state *mrb);

// A table of these ends with {0}. Each method checks its own arguments, with mrb_get_args or mrb_get_arg1.
typedef struct {
    const char *name;
    mrb_func_t function;
} RgMethod;

void rg_rb_add_methods(mrb_state *mrb, struct RClass *owner, const RgMethod *methods);
void rg_rb_add_class_methods(mrb_state *mrb, struct RClass *owner, const RgMethod *methods);
// For a function that serves many methods. It finds `number` with mrb_proc_cfunc_env_get(mrb, 0).
void rg_rb_add_numbered_method(mrb_state *mrb, struct RClass *owner, const char *name, mrb_func_t function, int number);
struct RClass *rg_rb_define_module(mrb_state *mrb, const char *name, const RgMethod *functions);
// A class whose instances only the engine makes.
struct RClass *rg_rb_define_class(mrb_state *mrb, const char *name, enum mrb_vtype type, const RgMethod *methods);

mrb_noreturn void rg_rb_raise(mrb_state *mrb, const RgError *err); // As an ArgumentError.
RgWhere rg_rb_caller(mrb_state *mrb); // The game's file and line that called the running method, if there is one.

// Each `to` raises unless it gets finite numbers. An Array of three serves as a Vector3.
double rg_rb_to_number(mrb_state *mrb, mrb_value value);
double rg_rb_to_number_in(mrb_state *mrb, mrb_value value, const char *name, double min, double max);
const char *rg_rb_to_text(mrb_state *mrb, mrb_value value); // A String or a Symbol. Valid until the method returns.
RgPoint rg_rb_to_point(mrb_state *mrb, mrb_value value);
RgVec3 rg_rb_to_vec3(mrb_state *mrb, mrb_value value);
RgQuat rg_rb_to_quat(mrb_state *mrb, mrb_value value);  // Unit length. A Vector3 is taken as degrees.
RgVec4 rg_rb_to_color(mrb_state *mrb, mrb_value value); // Linear, with alpha. Also takes "#rrggbb" and Arrays.
mrb_value rg_rb_float(mrb_state *mrb, float number);    // 0.3F becomes 0.3, and not 0.30000001192.
mrb_value rg_rb_point(mrb_state *mrb, RgPoint point);
mrb_value rg_rb_vec3(mrb_state *mrb, RgVec3 vector);
mrb_value rg_rb_quat(mrb_state *mrb, RgQuat rotation);
mrb_value rg_rb_color(mrb_state *mrb, RgVec4 linear);

// Each makes a Ruby value and releases its argument, even when that raises.
mrb_value rg_rb_take_text(mrb_state *mrb, char *text);
mrb_value rg_rb_take_texts(mrb_state *mrb, RgTexts *texts);
mrb_value rg_rb_take_json(mrb_state *mrb, json_t *value);

mrb_value rg_rb_from_json(mrb_state *mrb, const json_t *value); // With symbols for keys.
json_t *rg_rb_to_json(mrb_state *mrb, mrb_value value);         // A new reference. Runs no Ruby and never raises.

// The one GameObject of this object, or nil if there is no such object.
mrb_value rg_rb_object(mrb_state *mrb, RgObjectId id);
// A part is a view of one side of an object, such as its Transform: it holds only the id, and has `game_object`.
struct RClass *rg_rb_define_part(mrb_state *mrb, const char *name, const RgMethod *methods);
mrb_value rg_rb_part(mrb_state *mrb, RgObjectId id, const char *class_name); // The same one each time.
// The object behind a GameObject, a part or a Behaviour. Raises if it was destroyed.
RgObjectId rg_rb_to_object(mrb_state *mrb, mrb_value value);
// As `props[name] = value`.
void rg_rb_set_prop(mrb_state *mrb, RgObjectId id, const char *name, mrb_value value);

void rg_rb_define_animator(mrb_state *mrb);
void rg_rb_define_behaviour(mrb_state *mrb);
void rg_rb_define_character(mrb_state *mrb);
void rg_rb_define_color(mrb_state *mrb);
void rg_rb_define_data(mrb_state *mrb);
void rg_rb_define_debug(mrb_state *mrb);
void rg_rb_define_environment(mrb_state *mrb);
void rg_rb_define_files(mrb_state *mrb);
void rg_rb_define_game_object(mrb_state *mrb);
void rg_rb_define_input(mrb_state *mrb);
void rg_rb_define_joint(mrb_state *mrb);
void rg_rb_define_json(mrb_state *mrb);
void rg_rb_define_kernel(mrb_state *mrb);
void rg_rb_define_lens(mrb_state *mrb);
void rg_rb_define_light(mrb_state *mrb);
void rg_rb_define_material(mrb_state *mrb);
void rg_rb_define_network(mrb_state *mrb);
void rg_rb_define_nav_agent(mrb_state *mrb);
void rg_rb_define_navigation(mrb_state *mrb);
void rg_rb_define_pointer(mrb_state *mrb);
void rg_rb_define_particles(mrb_state *mrb);
void rg_rb_define_options(mrb_state *mrb);
void rg_rb_define_physics(mrb_state *mrb);
void rg_rb_define_properties(mrb_state *mrb);
void rg_rb_define_quaternion(mrb_state *mrb);
void rg_rb_define_random(mrb_state *mrb);
void rg_rb_define_region(mrb_state *mrb);
void rg_rb_define_rigidbody(mrb_state *mrb);
void rg_rb_define_save(mrb_state *mrb);
void rg_rb_define_scatter(mrb_state *mrb);
void rg_rb_define_scene(mrb_state *mrb);
void rg_rb_define_scheduled_call(mrb_state *mrb);
void rg_rb_define_shape_keys(mrb_state *mrb);
void rg_rb_define_sound(mrb_state *mrb);
void rg_rb_define_terrain(mrb_state *mrb);
void rg_rb_define_time(mrb_state *mrb);
void rg_rb_define_transform(mrb_state *mrb);
void rg_rb_define_tween(mrb_state *mrb);
void rg_rb_define_ui(mrb_state *mrb);
void rg_rb_define_vector3(mrb_state *mrb);
void rg_rb_define_vehicle(mrb_state *mrb);
void rg_rb_define_water(mrb_state *mrb);
