// Refuses, with an InputError, games that would not fit in so many bytes.
#pragma once

#include "batch/experiment.hpp"

namespace mblab {

// For one game with its transcript.
void check_memory(const Cell& cell, double memory);
// At worst, the largest games are all played at once.
void check_memory(const Experiment& experiment, int threads, double memory);

}  // namespace mblab
