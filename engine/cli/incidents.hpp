// How `status` and `merge` tell of failures, forfeits and games without a result.
#pragma once

#include "game/cell_json.hpp"
#include "store/incidents.hpp"

namespace mblab::cli {

// A sentence for each kind, with the command that shows the first such game.
std::vector<std::string> incident_notes(const Incidents& incidents, const Header& header,
                                        const std::string& output);
Json incidents_json(const Incidents& incidents);

}  // namespace mblab::cli
