#include "base/process.h"
#include "base/text.h"
#include "cli/command.h"
#include "editor/editor.h"

enum { SETTLING_FRAMES = 40 };

static const RgOption options[] = {
    {"--size", "WxH", "the window's size in pixels"},
    {"--scale", "N", "pixels in a point, in place of the display's"},
    {"--gpu", "CHOICE", "the graphics card: auto, dedicated or integrated"},
    {"--screenshot", "FILE", "write a .png of the editor as it opens, with no display, and end"},
    {0},
};

static bool read_scale(const RgArguments *arguments, float *scale) {
    const char *text = rg_option_text(arguments, "--scale");
    double number = 0;
    if (text && (!rg_text_to_number(text, &number) || number < 0.5 || number > 4))
        return rg_usage_error(arguments->command, "--scale is \"%s\"; give a number from 0.5 to 4", text);
    *scale = (float)number;
    return true;
}

static bool take_screenshot(RgEditor *editor, const char *path, RgError *err) {
    for (int frame = 0; frame < SETTLING_FRAMES; frame++) {
        rg_editor_update(editor, frame * RG_STEP_SECONDS);
        rg_editor_draw(editor);
    }
    return rg_editor_screenshot(editor, path, err);
}

static RgExitStatus edit(const RgArguments *arguments) {
    const char *screenshot = rg_option_text(arguments, "--screenshot");
    RgEditorOptions wanted = {.path = arguments->operand, .headless = screenshot};
    if (!rg_option_size(arguments, &wanted.width, &wanted.height) || !rg_option_gpu(arguments, &wanted.gpu) ||
        !read_scale(arguments, &wanted.scale))
        return RG_EXIT_USAGE;
    rg_process_hold_stop_requests();
    RgError err;
    RgEditor *editor = rg_editor_open(&wanted, &err);
    bool ok = editor && (!screenshot || take_screenshot(editor, screenshot, &err));
    if (!ok) fprintf(stderr, "error: %s\n", err.text);
    if (ok && !screenshot) rg_editor_run(editor);
    rg_editor_close(editor);
    return ok ? RG_EXIT_SUCCESS : RG_EXIT_FAILURE;
}

const RgCommand rg_command_edit = {"edit", "GAME", "Opens the editor.", options, edit};
