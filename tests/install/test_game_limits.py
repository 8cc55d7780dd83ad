"""A game with a number of seats that is not supported does not compile."""

import re
import subprocess

from installing import DEPS, EXAMPLE


def test_the_compiler_refuses_more_than_eight_seats_or_an_odd_number_with_no_teams(prefix):
    games = "".join(
        f"""struct For{seats} : LiarsDice {{
          using LiarsDice::LiarsDice;
          static constexpr palestra::GameInfo info{{.name = "dice", .seats = {seats}}};
        }};
        const auto entry{seats} = palestra::game_entry<For{seats}>();"""
        for seats in (1, 3, 6, 10)
    )
    flags = ["-std=c++20", "-fsyntax-only", f"-I{prefix}/include/palestra", f"-I{prefix / EXAMPLE}", "-xc++", "-"]
    source = f'#include "liars_dice.hpp"\n#include "policies/game_entry.hpp"\n{games}'
    compiler = DEPS / "env/bin/x86_64-conda-linux-gnu-g++"
    messages = subprocess.run([compiler, *flags], input=source, capture_output=True, text=True, timeout=900).stderr
    errors = re.findall(r"error: (.*)", messages)
    assert len(errors) == 2, messages
    assert "team_of_seat" in messages
    assert "info.seats must be from 1 to 8" in messages
    assert set(re.findall(r"check_limits.*G = For(\d+)", messages)) == {"3", "10"}
