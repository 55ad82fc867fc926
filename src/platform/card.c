#include "platform/card.h"

#include <stdio.h>
#include <string.h>

#include "asset/json.h"
#include "base/file.h"
#include "base/text.h"

enum { SETTINGS_VERSION = 1, VENDOR_INTEL = 0x8086, VENDOR_AMD = 0x1002, VENDOR_NVIDIA = 0x10de };

static const char *const offload_variables[] = {"DRI_PRIME", "__NV_PRIME_RENDER_OFFLOAD", "__GLX_VENDOR_LIBRARY_NAME"};

static bool parse(const char *text, const char *source, RgReport *report, RgCardChoice *choice) {
    static const char *const names[] = {"auto", "dedicated", "integrated"};
    if (!text || !rg_text_trim(text).length) return false;
    for (*choice = RG_CARD_AUTO; *choice <= RG_CARD_INTEGRATED; (*choice)++)
        if (rg_text_matches(text, names[*choice])) return true;
    rg_report(report, RG_WARNING, (RgWhere){.file = source},
              "the graphics card \"%s\" is unknown; choose auto, dedicated or integrated", text);
    return false;
}

static bool read_saved(RgReport *report, RgCardChoice *choice) {
    char *path = rg_path_user_settings("settings.json");
    RgError err;
    bool present = path && rg_file_exists(path);
    json_t *settings = present ? rg_json_read(path, report, &err) : NULL;
    if (present && !settings) rg_report_error(report, RG_WARNING, &err);
    if (json_number_value(json_object_get(settings, "version")) > SETTINGS_VERSION)
        rg_report(report, RG_WARNING, (RgWhere){.file = path},
                  "was written by a later redgem; what this one does not know is ignored");
    const json_t *saved = rg_json_member(settings, "gpu");
    char *shown = saved && !json_is_string(saved) ? json_dumps(saved, JSON_ENCODE_ANY) : NULL;
    bool found = parse(shown ? shown : json_string_value(saved), path, report, choice);
    free(shown);
    json_decref(settings);
    free(path);
    return found;
}

RgCardChoice rg_card_choice(const char *option, RgReport *report) {
    RgCardChoice choice;
    bool given = parse(option, "--gpu", report, &choice) ||
                 parse(getenv("REDGEM_GPU"), "REDGEM_GPU", report, &choice) || read_saved(report, &choice);
    return given ? choice : RG_CARD_AUTO;
}

typedef struct {
    char address[64]; // On the PCI bus, such as "0000:01:00.0".
    long long vendor;
    bool drives_screen;
    double power; // Higher on a dedicated card than on an integrated one.
} Card;

static long long read_number(const char *device, const char *name) {
    char *path = rg_path_join(device, name), text[32] = "";
    FILE *file = fopen(path, "re");
    free(path);
    if (!file) return 0;
    long long number = fgets(text, sizeof text, file) ? strtoll(text, NULL, 0) : 0;
    fclose(file);
    return number;
}

static Card read_card(const char *device) {
    Card card = {.vendor = read_number(device, "vendor"), .drives_screen = read_number(device, "boot_vga")};
    char *real = realpath(device, NULL);
    snprintf(card.address, sizeof card.address, "%s", real ? rg_path_name(real) : "");
    free(real);
    // Intel's integrated card is always on the first bus. AMD's is told by how little memory it has.
    if (card.vendor == VENDOR_NVIDIA) card.power = 3;
    if (card.vendor == VENDOR_INTEL) card.power = strncmp(card.address, "0000:00:", 8) == 0 ? 0.5 : 2;
    if (card.vendor == VENDOR_AMD) card.power = 1 + (double)read_number(device, "mem_info_vram_total") * 1e-12;
    return card;
}

static bool choose_card(RgCardChoice choice, const char *system_root, Card *best) {
    char *folder = rg_path_join(system_root, "sys/class/drm");
    RgTexts names = rg_folder_list(folder);
    int count = 0;
    RG_EACH (name, names) {
        if (strncmp(*name, "renderD", 7) != 0) continue;
        char *device = rg_format("%s/%s/device", folder, *name);
        Card card = read_card(device);
        free(device);
        if (card.power == 0) continue;
        double better = count++ == 0 ? 1 : (card.power - best->power) * (choice == RG_CARD_INTEGRATED ? -1 : 1);
        if (better > 0 || (better == 0 && card.drives_screen)) *best = card;
    }
    rg_texts_free(&names);
    free(folder);
    return count > 1;
}

void rg_card_withdraw_request(void) {
    for (size_t i = 0; i < RG_COUNT(offload_variables); i++) unsetenv(offload_variables[i]);
}

bool rg_card_request(RgCardChoice choice, const char *system_root) {
    if (choice == RG_CARD_AUTO && (getenv("DRI_PRIME") || getenv("__NV_PRIME_RENDER_OFFLOAD"))) return false;
    Card card = {0};
    if (!choose_card(choice, system_root, &card)) return false;
    rg_card_withdraw_request();
    if (card.drives_screen) return false;

    char *nvidia = rg_path_join(system_root, "proc/driver/nvidia");
    if (card.vendor == VENDOR_NVIDIA && rg_folder_exists(nvidia)) {
        setenv("__NV_PRIME_RENDER_OFFLOAD", "1", 1);
        setenv("__GLX_VENDOR_LIBRARY_NAME", "nvidia", 1);
    } else {
        char *tag = rg_format("pci-%s", card.address);
        for (char *at = tag; (at = strpbrk(at, ":.")); at++) *at = '_';
        setenv("DRI_PRIME", tag, 1);
        free(tag);
    }
    free(nvidia);
    return true;
}
