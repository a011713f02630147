// Memory for parsed JSON. jansson makes thousands of small values for one game and frees them
// together, and with malloc that takes a third of the time of reading JKF.
#pragma once

// Call it before any JSON is parsed. A value must then be freed by the thread that parsed it.
void json_arena_install(void);
