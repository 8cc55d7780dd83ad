"""The dashboards, and the metrics that they draw."""

import json
import math
import re
import shutil
import signal
import sys
import time

import pytest
import yaml
from client import Server
from harness import ENDLESS, ONE_THREAD, ROOT, wait_for
from programs import DEPLOY, free_address, run
from prometheus import Prometheus

DASHBOARDS = DEPLOY / "grafana/dashboards"
PANELS = [panel for file in sorted(DASHBOARDS.iterdir()) for panel in json.loads(file.read_text())["panels"]]
WITH_THIS_PYTHON = ("env", f"PALESTRA_PYTHON={sys.executable}")


def filled_in(query):
    return query.replace("$run", "(run|pole)").replace("$__rate_interval", "20s")


def start_run(palestra):
    options = ("--set=pool.every=20", "--set=ppo.critic=action", *ONE_THREAD)
    learner = palestra.start_training(*ENDLESS, "--listen=tcp://127.0.0.1:0", "--workers=0", *options)
    endpoint = learner.says(r"workers can join at (\S+)")
    return learner, palestra.start("worker", "--connect", endpoint, "--workers=1", "--metrics=127.0.0.1:0")


def test_the_committed_dashboards_are_what_the_generator_writes(tmp_path):
    run(sys.executable, DEPLOY / "grafana/generate.py", tmp_path)
    written, committed = ({file.name: file.read_text() for file in top.iterdir()} for top in (tmp_path, DASHBOARDS))
    assert written == committed, "run deploy/grafana/generate.py"


def test_the_manual_the_dashboards_and_the_alerts_agree_with_what_a_run_serves(palestra):
    server = Server(palestra)
    server.act()
    served = {name.split("{")[0] for process in (*start_run(palestra), server) for name in process.metrics()}
    manual, alerts = (ROOT / "docs/metrics.md").read_text(), (DEPLOY / "prometheus/alerts.yml").read_text()

    def metrics_named(text):
        return set(re.findall(r"\bpalestra_(\w+)", text))

    assert metrics_named(manual) == {
        re.sub("_(bucket|count|sum)$", "", name) for name in served if not name.startswith("exposer_")
    }
    assert metrics_named(json.dumps(PANELS) + alerts) <= served
    assert set(re.findall(r"`(Palestra\w+)`", manual)) == set(re.findall(r"alert: (\w+)", alerts))


def watch(daemons, folder, *addresses):
    """The shipped configuration, which here scrapes faster, and looks for learners at these addresses alone."""
    file = shutil.copytree(DEPLOY / "prometheus", folder / "deploy/prometheus") / "prometheus.yml"
    configuration = yaml.safe_load(file.read_text())
    configuration["global"] = {"scrape_interval": "1s", "evaluation_interval": "1s"}
    job = configuration["scrape_configs"][0]
    del job["static_configs"]
    (source,) = job["http_sd_configs"]
    job["http_sd_configs"] = [source | {"url": source["url"].replace("127.0.0.1:9464", one)} for one in addresses]
    return Prometheus(daemons, file, configuration)


@pytest.mark.system
def test_prometheus_gets_the_result_of_each_run_on_a_port_under_its_own_name(palestra, daemons, tmp_path):
    address = free_address()
    prometheus = watch(daemons, tmp_path, address)
    rates = {}
    for seed, name in enumerate(("first", "second")):
        endpoint = palestra.free_endpoint()
        flags = ("--out", name, "--set", f"seed={seed}", "--metrics", address, "--listen", endpoint, "--workers", 0)
        learner = palestra.start("train", "tiny.toml", *flags, "--json")
        wait_for(lambda name=name: prometheus.now(f'palestra_progress{{run="{name}"}} == 0'))
        palestra.run("worker", "--connect", endpoint, "--workers", 1)
        rates[name] = json.loads(learner.end()[1])["win_rates"]["bully"]

    def last(metric):
        return {labels["run"]: value for labels, value in prometheus.now(f"last_over_time(palestra_{metric}[10m])")}

    wait_for(lambda: last("progress")["second"] == 1)
    assert last("progress") == {"first": 1, "second": 1}
    assert last("win_rate") == pytest.approx(rates)


@pytest.mark.system
def test_every_query_has_something_to_draw_for_real_runs(palestra, daemons, tmp_path):
    learner, worker = start_run(palestra)
    # The server is found as a Slurm job's nodes are.
    server = Server(palestra)
    targets = [{"targets": ["{}:{}".format(*server.address)], "labels": {"run": "run", "role": "server"}}]
    (tmp_path / "runs").mkdir()
    (tmp_path / "runs/run.targets.json").write_text(json.dumps(targets))
    # This one has hosts, the other critic, and an end.
    flags = ("--out", "pole", "--for", "25s", "--metrics", ":0", "--set", "evaluation.games=4", *ONE_THREAD)
    pole = palestra.start("train", "gymnasium:CartPole-v1", *flags, launcher=WITH_THIS_PYTHON)
    addresses = [one.says(r"metrics are at http://(\S+)/metrics") for one in (learner, pole)]
    prometheus = watch(daemons, tmp_path, *addresses)
    wait_for(lambda: server.act() and prometheus.now("count_over_time((palestra_rating > -Inf)[1m:1s]) > 12"))
    wait_for(lambda: prometheus.now('palestra_worker_joined{run="run", role="worker"} == 1'))
    assert pole.end()[0] == 0
    assert (learner.end(signal.SIGTERM)[0], worker.end(signal.SIGTERM)[0]) == (0, 0)

    def draws(query):
        end = time.time()
        lines = prometheus.ask("query_range", query=filled_in(query["expr"]), start=end - 99, end=end, step=1)["result"]
        labels = set(re.findall(r"\{\{(\w+)\}\}", query["legendFormat"]))
        drawn = [line for line in lines if all(math.isfinite(float(value)) for _, value in line["values"])]
        return lines and drawn == lines and all(line["metric"].keys() == labels for line in lines)

    assert [
        (panel["title"], query["refId"]) for panel in PANELS for query in panel["targets"] if not draws(query)
    ] == []
    assert prometheus.ask("label/run/values", **{"match[]": "palestra_run_info"}) == ["pole", "run"]
    assert {rule["health"] for group in prometheus.ask("rules")["groups"] for rule in group["rules"]} == {"ok"}


def load(learner, workers, updates=10):
    """Two workers, and how many of each 10 seconds each side is busy."""
    return {
        "progress": "0.5x99",
        "workers": "2x99",
        "worker_processes": "1x99",
        "policy_version": f"0+{updates}x99",
        "learner_busy_seconds_total": f"0+{learner}x99",
        "worker_busy_seconds_total": f"0+{2 * workers}x99",
    }


@pytest.mark.system
@pytest.mark.parametrize("seconds", [30, 900])
@pytest.mark.parametrize(
    ("series", "word"),
    [
        ({"rating": "0+20x99"}, "Stronger"),
        ({"rating": "300 305 300 302x99"}, "Level"),
        ({"rating": "300-20x99", 'win_rate{opponent="a"}': "0+0.01x99"}, "Weaker"),
        ({"rating": "NaN " * 99, 'win_rate{opponent="a"}': "0+0.01x99"}, "Stronger"),
        (load(learner=9, workers=3), "Learner"),
        (load(learner=3, workers=9), "Workers"),
        (load(learner=8, workers=10), "Workers"),
        (load(learner=5, workers=5), "Balanced"),
        (load(learner=2, workers=2) | {"worker_processes": "0x99"}, "Balanced"),
        (load(learner=2, workers=2), "Network"),
        (load(learner=0, workers=0, updates=0), "Stalled"),
        (load(learner=0, workers=0, updates=0) | {"progress": "1x99"}, "Finished"),
    ],
)
def test_the_headlines_give_the_right_word(tmp_path, series, word, seconds):
    query, value = next(
        (panel["targets"][0]["expr"], int(value))
        for panel in PANELS
        for mapping in panel["fieldConfig"]["defaults"].get("mappings", [])
        for value, shown in mapping["options"].items()
        if shown["text"] == word
    )

    def of_a_run(name, run_name):
        metric, _, labels = name.removesuffix("}").partition("{")
        return f'palestra_{metric}{{run="{run_name}",{labels}}}'

    # Another run is on show, and a third is not.
    runs = {"run": series, "pole": load(learner=9, workers=1) | {"rating": "300-20x99"}, "hidden": series}
    inputs = [
        {"series": of_a_run(name, run_name), "values": values.strip()}
        for run_name, its_series in runs.items()
        for name, values in its_series.items()
    ]
    other = -1 if word in ("Stronger", "Level", "Weaker") else 1
    samples = [{"labels": '{run="run"}', "value": value}, {"labels": '{run="pole"}', "value": other}]
    expected = {"expr": filled_in(query), "eval_time": f"{seconds}s", "exp_samples": samples}
    case = {"interval": "10s", "input_series": inputs, "promql_expr_test": [expected]}
    (tmp_path / "case.yml").write_text(yaml.safe_dump({"evaluation_interval": "10s", "tests": [case]}))
    assert "SUCCESS" in run("promtool", "test", "rules", tmp_path / "case.yml")
