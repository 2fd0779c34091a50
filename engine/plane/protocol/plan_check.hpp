// Built-in Breakers rely on Maker's plan, so one that comes from outside is checked first.
#pragma once

#include <string>

#include "plane/player.hpp"

namespace mblab::plane {

// What is wrong with it in this position; empty if nothing is.
std::string fault_in_plan(const Plan& plan, const Position& position);

// Whether the point lies where the plan has its next tip.
bool is_next_tip(const Plan& plan, const Position& position, const Point& p);

}  // namespace mblab::plane
