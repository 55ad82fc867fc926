// The options that `serve` and `run --host` share.
#pragma once
#include "cli/command.h"
#include "game/network/hosting.h"

bool rg_read_host_options(const RgArguments *arguments, RgHostOptions *host); // Prints the mistake, if there is one.
