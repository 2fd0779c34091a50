// Board files, in the forms of docs/board-files.md.
#pragma once

#include <filesystem>
#include <optional>
#include <string_view>

#include "board/board.hpp"

namespace mblab::board {

// `elements` applies if the board is a graph. These throw InputError, with the file and line.
Board read_board_file(const std::filesystem::path& path, std::optional<Elements> elements = {});
// The extension, such as ".hgr", may be empty.
Board read_board_text(std::string_view bytes, std::string_view name, std::string_view extension,
                      std::optional<Elements> elements = {});

// One line of JSON, which reads back as the same board.
std::string board_json(const Board& board);
// These throw InputError if the form cannot hold the board's sets, or its graph.
std::string board_hmetis(const Board& board);
std::string board_edge_list(const Board& board);

}  // namespace mblab::board
