/* The dealing loops in no special instruction set, for the scalar kernel. */
#include "lanes.h"

#define LANE_TARGET
#include "dealing.h"

const Dealer handrank_plain_dealer = DEALER;
