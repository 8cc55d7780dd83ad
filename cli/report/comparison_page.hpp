#pragma once

#include "cli/report/html.hpp"
#include "learner/run/comparison.hpp"

namespace palestra::cli {

/// A row for each variant: its letter, its seeds, its score, and the options that differ.
TextTable variants_table(const Comparison& comparison);

/// Which variant is best, and whether the seeds show that beyond the noise. It may be empty.
std::string verdict_of(const Comparison& comparison);

/// "A" for the best.
std::string variant_letter(std::size_t place);

/// One self-contained HTML page. `remark` goes under the verdict.
std::string comparison_page(const Comparison& comparison, std::string_view remark);

}  // namespace palestra::cli
