// The frame of a page that needs no script and no other file. Only a parameter named `html` is not escaped.
#pragma once

#include <string>
#include <vector>

namespace palestra::cli {

std::string escaped(std::string_view text);

/// Empty if `html` is. `style` is a class of page.css.
std::string section(std::string_view title, std::string_view words, std::string_view html, std::string_view style);

/// Rows of cells, the first of which are the headings.
using TextTable = std::vector<std::vector<std::string>>;
std::string html_table(const TextTable& rows);

std::string whole_page(std::string_view title, std::string_view words, std::string_view html);

}  // namespace palestra::cli
