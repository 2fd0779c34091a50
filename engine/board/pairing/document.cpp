#include "board/pairing/document.hpp"

#include <fmt/format.h>

#include <map>
#include <nlohmann/json.hpp>
#include <numeric>

#include "board/files/board_file.hpp"

namespace mblab::board {

// The JSON library finds these two by their names.
void to_json(nlohmann::ordered_json& json, const Grid::Member& site) {
  json = {site.dx, site.dy, site.vertex};
}
void from_json(const nlohmann::ordered_json& json, Grid::Member& site) {
  site = {json[0], json[1], json[2]};
}

}  // namespace mblab::board

namespace mblab::board::pairing {
namespace {

using Document = nlohmann::ordered_json;

Document lattice_json(const Lattice& lattice) {
  return {{lattice.width, 0}, {lattice.shift, lattice.height}};
}

Document start_document(int s) {
  Document json{{"format", "mblab-pairing"}, {"version", 1}};
  if (s > 0) json["s"] = s;
  return json;
}

void add_board(Document& json, const Board& board, const Pairing& pairing, const Reply& reply) {
  json["score"] = reply.score;
  json["pairs"] = pairs_of(pairing);
  json["worst"] = reply.left;
  json["layout"] = Document::parse(board_json(board));
}

// Adds a board for pictures: a small torus that the pairing tiles, or else a patch.
void add_sample(Document& json, const PeriodicPairing& periodic) {
  const Grid& grid = *periodic.grid;
  const auto& [width, height, shift] = periodic.period;
  const int side = grid.places.size() == 1 ? 6 : 4;
  const auto multiple = [side](int length) { return (side + length - 1) / length * length; };
  const Lattice torus{multiple(width), multiple(height * width / std::gcd(width, shift))};
  for (const bool wraps : {true, false}) {
    if (wraps && torus.size(grid) > 72) continue;
    const Lattice cut = wraps ? torus : Lattice{side + 2, side + 2};
    const Board board = (wraps ? torus_of : patch_of)(grid, cut.width, cut.height);
    const Pairing pairing = periodic.on(cut, wraps);
    const auto reply = Problem::of(board.size, board.sets, periodic.s).best_reply(pairing);
    if (reply) return add_board(json, board, pairing, *reply);
  }
}

}  // namespace

std::string document_of(const Game& game, const Best& best) {
  Document json = start_document(game.rules.s);
  json["game"] = game.rules.game_name();
  if (game.rules.is_scored()) {
    json["upper"] = best.upper;
  } else if (best.is_settled) {
    json["winner"] = best.reply.score > 0 ? "maker" : "breaker";
  } else {
    json["winner"] = nullptr;
  }
  json["stopped"] = !best.is_settled;
  // A graph board is written as the hypergraph of its target's sets, since the score counts those.
  Board board = *game.board;
  board.sets = problem_of(game).sets;
  if (board.is_of_edges()) {
    board.places.clear();
    for (Element element = std::ssize(board.names); element < board.size; ++element) {
      board.names.push_back(game.board->name_of(element));
    }
  }
  board.graph = {};
  board.breaker_sets = {};
  add_board(json, board, best.pairing, best.reply);
  return json.dump(-1, ' ', false, Document::error_handler_t::replace);
}

std::string document_of(const ProvedPairing& proved) {
  const auto& [pairing, certificate, reply] = proved;
  Document json = start_document(pairing.s);
  json["grid"] = pairing.grid->name;
  json["lower"] = certificate.lower.get_str();
  json["upper"] = reply.score.get_str();
  json["period"] = lattice_json(pairing.period);
  json["periodic_pairs"] = pairing.pairs();
  json["reply"] = {{"period", lattice_json(reply.period)}, {"maker", left_by(pairing, reply)}};
  Document windows = Document::array();
  for (const auto& window : certificate.windows) {
    Document terms = Document::array();
    for (const auto& [term, weight] : window) {
      terms.push_back({weight, term.need, term.vertices});
    }
    windows.push_back(std::move(terms));
  }
  json["certificate"] = {{"unit", certificate.unit}, {"windows", std::move(windows)}};
  add_sample(json, pairing);
  return json.dump();
}

std::optional<Bundled> bundled_pairing(const Grid& grid, int s) {
  static const std::map<std::string, const char*> files = {
#include "bundled_pairings.inc"
  };
  const auto file = files.find(fmt::format("{}-{}", grid.name, s));
  if (file == files.end()) return {};
  const Document json = Document::parse(file->second);
  const Document& period = json["period"];
  Bundled bundled{{grid, s, Lattice::spanned_by(period[0], period[1])},
                  mpq_class(json["lower"].get<std::string>()),
                  mpq_class(json["upper"].get<std::string>())};
  for (const Document& pair : json["periodic_pairs"]) {
    bundled.pairing.link(pair[0], pair[1]);
  }
  return bundled;
}

}  // namespace mblab::board::pairing
