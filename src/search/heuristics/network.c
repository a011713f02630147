// The networks' weights, in a file of their own as they are slow to compile.
#include "search/heuristics/network.h"

const Network NETWORKS[2] = {
#include "search/heuristics/network.inc"
};

const Network BRINKMATE_NETWORKS[2] = {
#include "search/heuristics/brinkmate_network.inc"
};
