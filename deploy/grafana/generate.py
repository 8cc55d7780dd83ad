"""Writes the dashboards into the folder named, or else into dashboards/ beside this file."""

import sys
from pathlib import Path

from grafana_foundation_sdk.cog.encoder import JSONEncoder
from grafana_foundation_sdk.models.common import VisibilityMode
from grafana_foundation_sdk.models.dashboard import Dashboard
from panels import Panel, colours, figure, graph, page, verdict


def by_run(*labels: str) -> str:
    return f"by ({', '.join(filter(None, ['run', *labels]))})"


def now(metric: str, by: str = "") -> str:
    """One line for each run, however many machines its learner has been on."""
    return f"max {by_run(by)} (palestra_{metric})"


def rate(metric: str, by: str = "", window: str = "$__rate_interval") -> str:
    """Of one of the learner's counters, which counts once even if Prometheus finds the learner at two addresses."""
    return f"max {by_run(by)} (rate(palestra_{metric}[{window}]))"


def total(metric: str, by: str = "") -> str:
    """Over a run's processes."""
    return f"sum {by_run(by)} (palestra_{metric})"


def total_rate(metric: str, by: str = "") -> str:
    return f"sum {by_run(by)} (rate(palestra_{metric}[$__rate_interval]))"


def busy(side: str) -> str:
    """Over the last minute. A plain rate would read low for the first minute of a process."""
    return f"avg_over_time(max by (run) (irate(palestra_{side}_busy_seconds_total[1m]))[1m:5s])"


def with_critic(kind: str, expression: str) -> str:
    critic = f'critic_info{{critic="{kind}"}}'
    return f"{expression} and on (run) palestra_{critic}"


def with_hosts(expression: str) -> str:
    return f"{expression} and on (run) max_over_time(palestra_hosts[10m]) > 0"


def known(expression: str) -> str:
    """Leaves out NaN, which a rating or a win rate is until it has been measured."""
    return f"({expression} > -Inf)"


def match_win_rate(rivals: str) -> str:
    points, matches = (rate(f"{count}_total{{{rivals}}}", "rival") for count in ("match_points", "matches"))
    return f"{points} / ({matches} > 0)"


# The gauge keeps its last value through a stall. A rate of the count would leap when a resumed run restores it.
UPDATING = "(sum by (run) (changes(palestra_policy_version[1m])) > bool 0)"
SPEED = f"{now('decisions_per_second')} * {UPDATING}"
LEARNER_BUSY = f"({busy('learner')} and {now('progress')})"
WORKERS_BUSY = f"({busy('worker')} / clamp_min({now('workers')}, 1))"
WIN_RATES = known(now("win_rate", "opponent"))
RATING = known(now("rating"))


def trend() -> Panel:
    def rise(expression: str, noise: float) -> str:
        """Along a line fitted to the last half hour, or to as much of it as there is, in units of the noise."""
        history = f"{expression}[30m:5s]"
        return f"(deriv({history}) * 5 * count_over_time({history}) / {noise} and {expression})"

    gain = f"({rise(RATING, 20)} or {rise(f'avg by (run) {WIN_RATES}', 0.02)})"
    return verdict(
        "Is it getting stronger?",
        "The trend of the last half hour: over 20 Elo either way or, with no league, 2 points of win rate.",
        f"({gain} > bool 1) - ({gain} < bool -1)",
        {1: ("Stronger", "green"), 0: ("Level", "blue"), -1: ("Weaker", "red")},
    )


def bottleneck() -> Panel:
    # The first of these that has a value decides. actors/bottleneck.cpp has the same thresholds.
    cases = [
        f"({now('progress')} >= 1) * 0 + 5",
        f"({UPDATING} == 0 and {LEARNER_BUSY})",
        f"({LEARNER_BUSY} > 0.7 unless {WORKERS_BUSY} > {LEARNER_BUSY}) * 0 + 1",
        f"({WORKERS_BUSY} > 0.7) * 0 + 2",
        f"({LEARNER_BUSY} + {WORKERS_BUSY} > 0.8) * 0 + 3",
        f"({LEARNER_BUSY} and {now('worker_processes')} > 0) * 0 + 4",
        f"{LEARNER_BUSY} * 0 + 3",
    ]
    return verdict(
        "What is the bottleneck?",
        "The busier side, if it was busy for over 70% of the last minute. The progress line says what to change.",
        " or ".join(cases),
        {
            0: ("Stalled", "red"),
            1: ("Learner", "green"),
            2: ("Workers", "blue"),
            3: ("Balanced", "green"),
            4: ("Network", "orange"),
            5: ("Finished", "green"),
        },
    )


def headlines() -> list[Panel]:
    alerts = f'count by (run) (ALERTS{{alertstate="firing"}}) or {now("progress")} * 0'
    return [
        trend(),
        bottleneck(),
        figure("Progress", "Toward the run's length.", now("progress"), "percentunit"),
        figure("Decisions trained", "Over the whole run.", now("decisions_trained_total")),
        figure("Decisions a second", "Over the last few seconds.", SPEED),
        figure("Alerts", "Prometheus's page of alerts names them.", alerts).thresholds(colours("green", (1, "red"))),
    ]


def strength() -> list[Panel]:
    return [
        graph(
            "Win rate at evaluation",
            "Against evaluation.players. It should rise, and then hold. A finished run's last point is its policy's.",
            {"{{opponent}}": WIN_RATES},
            "percentunit",
        ),
        graph("Rating", "The Elo of the last snapshot rated, with the league's anchor at 0.", {"": RATING}, "none"),
    ]


def critic() -> list[Panel]:
    error = f"sqrt({now('value_loss')})"
    return [
        graph(
            "Critic's error",
            "The root of the value loss, in units of reward. A state-value critic's levels off at the game's luck. "
            "An action-value critic's is the noise that is left in the advantages.",
            {"state-value": with_critic("state", error), "action-value": with_critic("action", error)},
        ).min(0),
        graph(
            "Clipped",
            "With the state-value critic. Above about 20%, the learning rate or the lag is too high.",
            {"": with_critic("state", now("clip_fraction"))},
            "percentunit",
        ),
        graph(
            "Divergence from the magnet",
            "In nats. It should be level or falling. With the state-value critic, the magnet is the averaged weights.",
            {f"{kind}-value critic": with_critic(kind, now("magnet_kl")) for kind in ("state", "action")},
        ),
    ]


def hosts() -> list[Panel]:
    losses = {"hosts replaced": "host_restarts_total", "episodes dropped": "dropped_episodes_total"}
    return [
        graph(
            "Python hosts",
            "The processes that step an outside environment. With far fewer cores than hosts, they are mostly waiting.",
            {"hosts": with_hosts(total("hosts")), "cores in use": with_hosts(total_rate("host_cpu_seconds_total"))},
        ).min(0),
        graph(
            "Hosts' memory",
            "Of them all. A steady rise is a leak in the environment.",
            {"": with_hosts(total("host_resident_bytes"))},
            "bytes",
        ).min(0),
        graph(
            "Hosts' faults a minute",
            "A host is replaced when it crashes, hangs or leaks. The log says which.",
            {legend: f"60 * {rate(metric)}" for legend, metric in losses.items()},
        ).min(0),
    ]


def learning() -> Dashboard:
    # Returns may be negative, so their sum is no counter. A window in which the learner restarted is left out.
    returns, seats = (f"delta(palestra_{metric}[$__rate_interval])" for metric in ("summed_returns", "seats_total"))
    mean_return = f"max by (run) ({returns} / ({seats} > 0) unless resets(palestra_seats_total[$__rate_interval]) > 0)"
    return page(
        "learning",
        headlines(),
        [
            *strength(),
            graph(
                "Mean return",
                "Of the learning seats' recent episodes, and a finished run's policy. In self-play it may stay at 0.",
                {"in training": mean_return, "final": known(now("final_return"))},
            ).show_points(VisibilityMode.ALWAYS),
        ],
        [
            graph(
                "Entropy",
                "In nats. It should fall slowly; near 0, the policy has stopped exploring.",
                {"choice": now("entropy"), "target": now("target_entropy")},
            ),
            graph("Divergence", "From the weights that played, in nats. Keep it under about 0.02.", {"": now("kl")}),
        ],
        critic(),
        [
            graph("Policy loss", "It stays near 0, and does not show strength.", {"": now("policy_loss")}),
            graph("Gradient norm", "Before clipping. It should be steady.", {"": now("gradient_norm")}),
            graph("Learning rate", "It follows the run's progress.", {"": now("learning_rate")}, "sci"),
        ],
    )


def league() -> Dashboard:
    return page(
        "league",
        [
            trend(),
            figure("Rating", "The Elo of the last snapshot rated.", RATING, "none").decimals(0),
            figure("Win rate", "At the last evaluation.", WIN_RATES, "percentunit", legend="{{opponent}}"),
            figure("Pool", "Members on the disk.", now("pool_size")),
        ],
        strength(),
        [
            graph(
                "Win rate in training",
                "Against the pool it should stay over 50%. 'target' is an exploiter's against the policy.",
                {"{{rival}}": match_win_rate('rival!~"self|teacher"')},
                "percentunit",
            ),
            graph(
                "Seat bias",
                "How often seat 0 wins in self-play.",
                {"seat 0, in {{rival}}-play": match_win_rate('rival="self"')},
                "percentunit",
            ),
        ],
        [
            graph("Matches a second", "By rival.", {"{{rival}}": f"{rate('matches_total', 'rival')} > 0"}),
            graph(
                "How it plays",
                "The game's own counts, for one seat in one match. A line that falls to 0 is a move given up.",
                {"{{stat}}": f"{rate('game_stat_total', 'stat')} / on (run) group_left () ({rate('seats_total')} > 0)"},
            ),
        ],
    )


def system() -> Dashboard:
    faults = {
        "worker processes lost": "worker_processes_lost_total",
        "workers restarted": "worker_restarts_total",
        "connections refused": "refused_connections_total",
        "malformed messages": "malformed_messages_total",
        "stray parcels": "stray_parcels_total",
        "checkpoints failed": "checkpoint_failures_total",
    }
    return page(
        "system",
        headlines(),
        [
            graph(
                "Busy",
                "The side near 100% sets the pace. More workers help only while the learner is below it.",
                {"learner": LEARNER_BUSY, "workers": WORKERS_BUSY},
                "percentunit",
            ).min(0),
            graph(
                "Decisions a second",
                "Few should be dropped.",
                {
                    "trained": SPEED,
                    "received": rate("decisions_received_total"),
                    "dropped": rate("decisions_dropped_total"),
                },
            ),
        ],
        [
            graph(
                "Lag",
                "In updates: about 1 on a local network. Decisions older than the limit are dropped.",
                {"lag": now("policy_lag"), "limit": now("max_lag")},
            ).min(0),
            graph(
                "Queue",
                "Decisions waiting. With less than a batch, the learner waits.",
                {"waiting": now("queue_depth"), "a batch": now("batch_size")},
            ).min(0),
            graph(
                "Turnaround",
                "From granting credit to its parcel's arrival: the play, and a round trip.",
                {"": now("turnaround_seconds")},
                "s",
            ),
        ],
        [
            graph(
                "Workers",
                "Connected to the learner.",
                {"workers": now("workers"), "other processes": now("worker_processes")},
            ).min(0),
            graph(
                "Traffic",
                "Between the learner and other processes.",
                {"received": rate("received_bytes_total"), "sent": rate("sent_bytes_total")},
                "Bps",
            ),
            graph(
                "Faults a minute",
                "All should be 0, but for lost workers on machines that come and go.",
                {legend: f"60 * {rate(metric)}" for legend, metric in faults.items()},
            ).min(0),
        ],
        [
            graph(
                f"{whose} time",
                f"Seconds a second, {scope}. The largest that is not waiting is the one to cut.",
                {"{{phase}}": rate(f'phase_seconds_total{{side="{side}"}}', "phase")},
            ).min(0)
            for whose, side, scope in [("Learner's", "learner", "on rank 0"), ("Workers'", "worker", "over them all")]
        ],
        [
            graph(
                "Workers of each rank",
                "They should be level, to within a process.",
                {"rank {{rank}}": now("rank_workers", "rank")},
            ).min(0),
            graph(
                "Decisions a second of each rank",
                "A rank that gives less than its share leaves the others more to compute.",
                {"rank {{rank}}": rate("rank_decisions_total", "rank")},
            ).min(0),
        ],
        hosts(),
        [
            graph("Cores in use", "Summed over each role.", {"{{role}}": total_rate("cpu_seconds_total", "role")}),
            graph("Memory", "Each role's largest process.", {"{{role}}": now("resident_bytes", "role")}, "bytes"),
            graph("Descriptors", "Each role's most.", {"{{role}}": now("open_descriptors", "role")}),
            graph(
                "Checkpoints a minute",
                "One each checkpoint.every.",
                {"": f"60 * {rate('checkpoints_total', window='1m')}"},
            ).min(0),
        ],
    )


def serving() -> Dashboard:
    def act_time(quantile: float) -> str:
        buckets = total_rate('serve_call_seconds_bucket{call="act"}', "le")
        return known(f"histogram_quantile({quantile}, {buckets})")

    def of_server(metric: str) -> str:
        return metric + '{role="server"}'

    calls = total_rate("serve_calls_total")
    refused = total_rate('serve_calls_total{status=~"4..|5.."}')
    return page(
        "serving",
        [
            figure("Moves a second", "Asked for, and made at tables.", total_rate("serve_moves_total")),
            figure("99% of moves within", "Inside the server.", act_time(0.99), "s"),
            figure(
                "Calls refused",
                "Mostly the callers' mistakes.",
                f"({refused} or {calls} * 0) / {calls}",
                "percentunit",
            ),
            figure("Tables", "Open now.", total("serve_tables")),
        ],
        [
            graph(
                "Calls a second", "By status.", {"{{call}} {{status}}": total_rate("serve_calls_total", "call, status")}
            ),
            graph("Time to a move", "Inside the server.", {"median": act_time(0.5), "99%": act_time(0.99)}, "s"),
            graph(
                "Moves a second", "By player.", {"{{game}} {{player}}": total_rate("serve_moves_total", "game, player")}
            ),
        ],
        [
            graph(
                "Open",
                "Against --max-connections and --max-tables.",
                {"connections": total("serve_connections"), "tables": total("serve_tables")},
            ),
            graph(
                "Reloads a minute",
                "A failed one leaves the old policy serving.",
                {"{{outcome}}": f"60 * {total_rate('serve_reloads_total', 'outcome')}"},
            ),
        ],
        [
            graph("Cores in use", "Of all the servers.", {"": total_rate(of_server("cpu_seconds_total"))}),
            graph("Memory", "Of the largest.", {"": now(of_server("resident_bytes"))}, "bytes"),
        ],
        runs_with="palestra_serve_tables",
    )


def write(folder: Path) -> None:
    for dashboard in (learning, league, system, serving):
        text = JSONEncoder(sort_keys=True, indent=1).encode(dashboard())
        (folder / f"{dashboard.__name__}.json").write_text(text + "\n")


if __name__ == "__main__":
    write(Path(sys.argv[1]) if len(sys.argv) > 1 else Path(__file__).parent / "dashboards")
