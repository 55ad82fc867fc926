// The program of an exported game: `redgem run`, for that game alone.
#include "cli/bake.h"
#include "cli/shipped/exported.h"

// In place of the real one, which would bring the baker into the program.
bool rg_bake_before_playing(const RgGame *game, RgReport *report) {
    (void)game;
    rg_report(report, RG_NOTE, (RgWhere){0}, "an exported game has the light that was baked before it was exported");
    return true;
}

int main(int count, char **words) {
    (void)count;
    return (int)rg_exported_main(
        &rg_command_run, "Plays the game. It takes the options of `redgem run`, but never watches files or bakes.",
        words);
}
