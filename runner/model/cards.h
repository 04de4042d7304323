// The GPUs that the simulator can present itself as.
#pragma once

#include <span>
#include <string_view>

#include "model/hardware.h"

namespace labrun {

struct Card {
  std::string_view key;  // As --card spells it.
  DeviceProperties properties;
};

std::span<const Card> cards();

// Letter case, spaces and hyphens do not matter. Throws an Error that lists the cards.
const Card& card_named(std::string_view typed);

// The H100. A rung's evidence is counted on it whatever the card, so that it is the same on every
// machine. It is also the card of a user who has chosen none.
const DeviceProperties& course_card();

}  // namespace labrun
