// What makes an object a camera. It is not called Camera, which games want for a script of their own.
#include "script/binding.h"
#include "world/object.h"

static const RgCamera *camera_of(mrb_state *mrb, mrb_value self) {
    return &rg_object_get(rg_rb_host(mrb)->world, rg_rb_to_object(mrb, self))->camera;
}

static RgCamera *edit(mrb_state *mrb, mrb_value self) {
    return &rg_object_edit(rg_rb_host(mrb)->world, rg_rb_to_object(mrb, self), RG_CHANGE_LOOK)->camera;
}

static float number_in(mrb_state *mrb, const char *name, double min, double max) {
    return (float)rg_rb_to_number_in(mrb, mrb_get_arg1(mrb), name, min, max);
}

// A file gives only the values that its kind of camera uses.
static void fill_gaps(RgCamera *camera) {
    if (camera->field_of_view <= 0) camera->field_of_view = glm_rad(50);
    if (camera->half_height <= 0) camera->half_height = 5;
    if (camera->near <= 0 && !camera->orthographic) camera->near = 0.1F;
    if (camera->far <= 0 && camera->orthographic) camera->far = camera->near + 1000;
}

static mrb_value field_of_view(mrb_state *mrb, mrb_value self) {
    return rg_rb_float(mrb, glm_deg(camera_of(mrb, self)->field_of_view));
}

static mrb_value set_field_of_view(mrb_state *mrb, mrb_value self) {
    float degrees = number_in(mrb, "field_of_view", 0.1, 179);
    edit(mrb, self)->field_of_view = glm_rad(degrees);
    return self;
}

static mrb_value is_orthographic(mrb_state *mrb, mrb_value self) {
    return mrb_bool_value(camera_of(mrb, self)->orthographic);
}

static mrb_value set_orthographic(mrb_state *mrb, mrb_value self) {
    bool orthographic = mrb_test(mrb_get_arg1(mrb));
    RgCamera *camera = edit(mrb, self);
    camera->orthographic = orthographic;
    fill_gaps(camera);
    return self;
}

static mrb_value height(mrb_state *mrb, mrb_value self) {
    return rg_rb_float(mrb, 2 * camera_of(mrb, self)->half_height);
}

static mrb_value set_height(mrb_state *mrb, mrb_value self) {
    float meters = number_in(mrb, "height", 1e-4, 1e9);
    edit(mrb, self)->half_height = meters / 2;
    return self;
}

static mrb_value near(mrb_state *mrb, mrb_value self) {
    return rg_rb_float(mrb, camera_of(mrb, self)->near);
}

static mrb_value set_near(mrb_state *mrb, mrb_value self) {
    float limit = camera_of(mrb, self)->far, meters = number_in(mrb, "near", 1e-4, limit > 0 ? limit * 0.999 : 1e9);
    edit(mrb, self)->near = meters;
    return self;
}

static mrb_value far(mrb_state *mrb, mrb_value self) {
    float meters = camera_of(mrb, self)->far;
    return meters > 0 ? rg_rb_float(mrb, meters) : mrb_nil_value();
}

static mrb_value set_far(mrb_state *mrb, mrb_value self) {
    bool endless = mrb_nil_p(mrb_get_arg1(mrb));
    float meters = endless ? 0 : number_in(mrb, "far", camera_of(mrb, self)->near * 1.001 + 1e-4, 1e12);
    RgCamera *camera = edit(mrb, self);
    camera->far = meters;
    fill_gaps(camera);
    return self;
}

static mrb_value stretch(mrb_state *mrb, mrb_value self) {
    (void)self;
    const RgScriptHost *host = rg_rb_host(mrb);
    return mrb_float_value(mrb, rg_ui_stretch(host->ui, host->input->view_width, host->input->view_height));
}

static mrb_value object_lens(mrb_state *mrb, mrb_value self) {
    RgObjectId id = rg_rb_to_object(mrb, self);
    return rg_object_get(rg_rb_host(mrb)->world, id)->has_camera ? rg_rb_part(mrb, id, "Lens") : mrb_nil_value();
}

static mrb_value object_add_lens(mrb_state *mrb, mrb_value self) {
    RgObject *object =
        rg_object_edit(rg_rb_host(mrb)->world, rg_rb_to_object(mrb, self), RG_CHANGE_LOOK | RG_CHANGE_LIFE);
    object->has_camera = true;
    fill_gaps(&object->camera);
    return object_lens(mrb, self);
}

void rg_rb_define_lens(mrb_state *mrb) {
    static const RgMethod methods[] = {
        {"field_of_view", field_of_view},
        {"field_of_view=", set_field_of_view},
        {"orthographic?", is_orthographic},
        {"orthographic=", set_orthographic},
        {"height", height},
        {"height=", set_height},
        {"near", near},
        {"near=", set_near},
        {"far", far},
        {"far=", set_far},
        {"__stretch", stretch},
        {0},
    };
    rg_rb_define_part(mrb, "Lens", methods);
    rg_rb_add_methods(mrb, mrb_class_get(mrb, "GameObject"),
                      (RgMethod[]){{"lens", object_lens}, {"__add_lens", object_add_lens}, {0}});
}
