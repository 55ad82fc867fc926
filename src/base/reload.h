// What each part of the engine answers when it is told that a file was saved.
#pragma once

// In rising order of weight, so that of several answers the greatest stands.
typedef enum {
    RG_RELOAD_UNUSED,
    RG_RELOAD_DONE,
    RG_RELOAD_REFUSED, // The file is broken, that was reported, and the last good version stays.
} RgReloadResult;

static inline RgReloadResult rg_reload_join(RgReloadResult a, RgReloadResult b) {
    return a > b ? a : b;
}
