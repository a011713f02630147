// The style sheet and the script that every HTML page carries, which the build makes from the
// files in page/.
#pragma once

extern const char PAGE_STYLE[], PAGE_SCRIPT[];

// The script's messages in Japanese, as a JSON object.
extern const char PAGE_JAPANESE[];
