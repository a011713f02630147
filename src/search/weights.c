#include "search/estimate.h"

const Network NETWORKS[2] = {
#include "search/weights.inc"
};
