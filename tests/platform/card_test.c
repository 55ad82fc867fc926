// The choice of graphics card, on machines that are described by files as Linux describes them.
#include "platform/card.h"

#include <unistd.h>

#include "base/tree.h"
#include "support/test.h"

TEST(the_option_is_over_the_variable_which_is_over_the_saved_setting) {
    Messages *messages = new_messages();
    setenv("XDG_CONFIG_HOME", scratch_path("config"), 1);
    unsetenv("REDGEM_GPU");
    assert_int_equal(rg_card_choice(NULL, &messages->report), RG_CARD_AUTO);
    assert_true(rg_file_copy(RG_SOURCE_FOLDER "/tests/formats/settings/version_1.json",
                             scratch_path("config/redgem/settings.json"), false, &(RgError){0}));
    assert_int_equal(rg_card_choice(NULL, &messages->report), RG_CARD_INTEGRATED);
    scratch_write("config/redgem/settings.json", "\xef\xbb\xbf{\"version\": 1,\r\n\"GPU\": \"Integrated \"}");
    assert_int_equal(rg_card_choice(NULL, &messages->report), RG_CARD_INTEGRATED);
    setenv("REDGEM_GPU", "dedicated", 1);
    assert_int_equal(rg_card_choice(NULL, &messages->report), RG_CARD_DEDICATED);
    assert_int_equal(rg_card_choice("auto", &messages->report), RG_CARD_AUTO);
    assert_string_equal(messages->text, "");

    setenv("REDGEM_GPU", "fastest", 1);
    assert_int_equal(rg_card_choice(NULL, &messages->report), RG_CARD_INTEGRATED);
    assert_mentions(messages->text, "REDGEM_GPU: the graphics card \"fastest\" is unknown; choose auto");
    scratch_write("config/redgem/settings.json", "{\n\"gpu\": ");
    assert_int_equal(rg_card_choice(NULL, &messages->report), RG_CARD_AUTO);
    assert_mentions(messages->text, "settings.json:2");
    free_messages(messages);
}

static void write_in(const char *machine, const char *folder, const char *name, const char *text) {
    char *path = rg_format("%s/%s/%s", machine, folder, name);
    scratch_write(path, text);
    free(path);
}

static void add_card(const char *machine, const char *node, const char *address, const char *vendor,
                     bool drives_screen) {
    write_in(machine, address, "vendor", vendor);
    write_in(machine, address, "boot_vga", drives_screen ? "1\n" : "0\n");
    char *folder = rg_format("sys/class/drm/%s", node), *device = rg_format("../../../../%s", address);
    write_in(machine, folder, "dev", "");
    char *link = rg_format("%s/%s/device", scratch_path(machine), folder);
    assert_int_equal(symlink(device, link), 0);
    free(folder);
    free(device);
    free(link);
}

static const char *variable(const char *name) {
    const char *value = getenv(name);
    return value ? value : "";
}

TEST(a_laptop_is_asked_for_its_dedicated_card) {
    rg_card_withdraw_request();
    add_card("laptop", "renderD128", "0000:00:02.0", "0x8086\n", true);
    assert_false(rg_card_request(RG_CARD_DEDICATED, scratch_path("laptop")));
    add_card("laptop", "renderD129", "0000:01:00.0", "0x10de\n", false);
    assert_true(rg_card_request(RG_CARD_AUTO, scratch_path("laptop")));
    assert_string_equal(variable("DRI_PRIME"), "pci-0000_01_00_0");

    write_in("laptop", "proc/driver/nvidia", "version", "");
    assert_false(rg_card_request(RG_CARD_AUTO, scratch_path("laptop"))); // DRI_PRIME now looks like the user's own.
    assert_true(rg_card_request(RG_CARD_DEDICATED, scratch_path("laptop")));
    assert_string_equal(variable("__GLX_VENDOR_LIBRARY_NAME"), "nvidia");
    assert_string_equal(variable("DRI_PRIME"), "");
    assert_false(rg_card_request(RG_CARD_INTEGRATED, scratch_path("laptop")));
    assert_string_equal(variable("__NV_PRIME_RENDER_OFFLOAD"), "");
}

TEST(a_desktop_stays_on_the_dedicated_card_that_drives_its_screen) {
    rg_card_withdraw_request();
    add_card("desktop", "renderD128", "0000:03:00.0", "0x1002\n", true);
    add_card("desktop", "renderD129", "0000:12:00.0", "0x1002\n", false);
    write_in("desktop", "0000:03:00.0", "mem_info_vram_total", "17163091968\n");
    write_in("desktop", "0000:12:00.0", "mem_info_vram_total", "536870912\n");
    assert_false(rg_card_request(RG_CARD_AUTO, scratch_path("desktop")));
    assert_true(rg_card_request(RG_CARD_INTEGRATED, scratch_path("desktop")));
    assert_string_equal(variable("DRI_PRIME"), "pci-0000_12_00_0");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_option_is_over_the_variable_which_is_over_the_saved_setting),
        cmocka_unit_test(a_laptop_is_asked_for_its_dedicated_card),
        cmocka_unit_test(a_desktop_stays_on_the_dedicated_card_that_drives_its_screen),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
