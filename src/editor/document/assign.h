// Changes as a shell writes them: KEY=VALUE. docs/editor-files.md lists the keys.
#pragma once
#include "editor/document.h"

// VALUE is JSON if it parses, and else text. `assignment` has an equals sign.
bool rg_doc_assign(RgDoc *doc, RgDocId id, const char *assignment, RgError *err);
