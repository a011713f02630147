// The style sheet and the script that every HTML page carries: page.css and page.js, which the
// build turns into strings.
#pragma once

extern const char PAGE_STYLE[], PAGE_SCRIPT[];
