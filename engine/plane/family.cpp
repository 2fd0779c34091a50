#include "plane/family.hpp"

#include "plane/cell.hpp"
#include "plane/settings.hpp"

namespace mblab::plane {

std::vector<SettingInfo> PlaneFamily::settings() const { return known_settings(); }

std::vector<StrategyInfo> PlaneFamily::strategies() const {
  return infos_of(registry_, &Strategy::game_names);
}

Schema PlaneFamily::schema() const { return cell_schema(); }

std::unique_ptr<Cell> PlaneFamily::make_cell(const Settings& settings) const {
  return plane::make_cell(read_setup(settings, registry_, starts_));
}

}  // namespace mblab::plane
