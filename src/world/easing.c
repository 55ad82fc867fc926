#include "world/easing.h"

#include <math.h>

#include "base/text.h"

typedef enum { LINEAR, QUAD, CUBIC, QUART, SINE, EXPO, CIRC, BACK, ELASTIC, BOUNCE, SHAPE_COUNT } Shape;
typedef enum { IN, OUT, IN_OUT, SIDE_COUNT } Side;

#define SIDES(shape)                                                                                                   \
    { "in" shape, "out" shape, "in_out" shape }
static const char *const names[SHAPE_COUNT][SIDE_COUNT] = {
    [LINEAR] = {"linear", "linear", "linear"},
    [QUAD] = SIDES(""),
    [CUBIC] = SIDES("_cubic"),
    [QUART] = SIDES("_quart"),
    [SINE] = SIDES("_sine"),
    [EXPO] = SIDES("_expo"),
    [CIRC] = SIDES("_circ"),
    [BACK] = SIDES("_back"),
    [ELASTIC] = SIDES("_elastic"),
    [BOUNCE] = SIDES("_bounce"),
};

RgEasing rg_easing_find(const char *name, RgError *err) {
    static const char *const quad_names[SIDE_COUNT] = SIDES("_quad");
    for (RgEasing side = 0; side < SIDE_COUNT; side++)
        if (rg_text_matches(name, quad_names[side])) return QUAD * SIDE_COUNT + side;
    for (RgEasing easing = 0; easing < SHAPE_COUNT * SIDE_COUNT; easing++)
        if (rg_text_matches(name, names[easing / SIDE_COUNT][easing % SIDE_COUNT])) return easing;
    RgSpelling spelling = {.typed = name};
    for (RgEasing easing = 0; easing < SHAPE_COUNT * SIDE_COUNT; easing++)
        rg_spelling_offer(&spelling, names[easing / SIDE_COUNT][easing % SIDE_COUNT]);
    if (spelling.best) rg_fail(err, (RgWhere){0}, "there is no easing :%s; did you mean :%s?", name, spelling.best);
    else rg_fail(err, (RgWhere){0}, "there is no easing :%s; try :linear, :in, :out, :in_out or :out_bounce", name);
    return -1;
}

// The height of a dropped ball that keeps half its speed at each of three bounces, which take 1 + 1/2 + 1/4 falls.
static double ball_height(double share) {
    double time = share * 2.75, peak = 0, half_width = 1;
    while (time > peak + half_width && half_width > 0.125) {
        peak += 1.5 * half_width;
        half_width /= 2;
    }
    return half_width * half_width - (time - peak) * (time - peak);
}

static double ease_in(Shape shape, double share) {
    static const double pull_back = 1.70158; // Overshoots by a tenth.
    double growth = (exp2(10 * share) - 1) / 1023;
    switch (shape) {
    case QUAD: return share * share;
    case CUBIC: return share * share * share;
    case QUART: return share * share * share * share;
    case SINE: return 1 - cos(share * M_PI / 2);
    case EXPO: return growth;
    case CIRC: return 1 - sqrt(1 - share * share);
    case BACK: return share * share * ((pull_back + 1) * share - pull_back);
    case ELASTIC: return growth * cos((1 - share) * 2 * M_PI / 0.3);
    case BOUNCE: return ball_height(1 - share);
    default: return share;
    }
}

double rg_ease(RgEasing easing, double share) {
    if (share <= 0 || share >= 1) return share >= 1;
    Shape shape = (Shape)(easing / SIDE_COUNT);
    switch (easing % SIDE_COUNT) {
    case IN: return ease_in(shape, share);
    case OUT: return 1 - ease_in(shape, 1 - share);
    default: return share < 0.5 ? ease_in(shape, 2 * share) / 2 : 1 - ease_in(shape, 2 - 2 * share) / 2;
    }
}
