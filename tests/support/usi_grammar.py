"""What a USI engine may say: REPLY matches one whole line."""

import re

MOVE = r"(\d+[a-i]\d+[a-i]\+?|[A-Z]\*\d+[a-i]|pass)"
OPTION_TYPE = r"spin default \d+ min \d+ max \d+|combo default \S+( var \S+)+|check default \w+"
INFO_FIELD = r"(depth|seldepth|time|nodes|nps|hashfull) \d+|score (cp|mate) -?\d+"
REPLY = re.compile(
    r"id (name|author) .+|usiok|readyok"
    rf"|option name \S+ type ({OPTION_TYPE})"
    rf"|info( ({INFO_FIELD}))+( pv( {MOVE})+)?|info string .+"
    rf"|bestmove ({MOVE}( ponder {MOVE})?|resign|win)"
    rf"|checkmate (nomate|timeout|{MOVE}( {MOVE})*)"
)
