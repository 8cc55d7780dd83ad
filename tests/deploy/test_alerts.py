"""Each alert, on made-up series that should raise it and on some that should not."""

import pytest
import yaml
from programs import DEPLOY, run

pytestmark = pytest.mark.system
ALERTS = DEPLOY / "prometheus/alerts.yml"

# Forty minutes, at four samples a minute. `AxN` is N + 1 samples of A, and `A+BxN` rises by B at each.
HEALTHY = {
    "policy_version": "0+10x160",
    "progress": "0+0.001x160",
    "workers": "8x160",
    "worker_processes_lost_total": "0x160",
    "worker_joined": "1x160",
    "policy_lag": "1x160",
    "max_lag": "8x160",
    "entropy": "0.8x160",
    "checkpoint_failures_total": "0x160",
}
GONE = dict.fromkeys(HEALTHY, "_")
LOST = {"worker_processes_lost_total": "0x80 5x79"}

CASES = {
    "a healthy run": ({}, None),
    "no more updates": ({"policy_version": "0+10x120 1200x39"}, "Stalled"),
    "a pause of three minutes": ({"policy_version": "0+10x148 1480x11"}, None),
    "a learner that never had workers": (
        {"policy_version": "0x160", "entropy": "0x160", "workers": "0x160"},
        "Stalled",
    ),
    "a long playoff at the end": ({"policy_version": "0+10x120 1200x39", "progress": "0x120 1x39"}, None),
    "a learner that died half way": (GONE | {"progress": "0+0.005x100 stale"}, "LearnerGone"),
    "a run that ended between two scrapes": (GONE | {"progress": "0+0.01x99 stale"}, None),
    "a lengthened run with no workers": (
        {"policy_version": "0+10x80 stale _x9 800x69", "progress": "0+0.0125x80 stale _x9 0.99x69"},
        "Stalled",
    ),
    "a learner that came back": ({"progress": "0+0.005x40 stale _x100 0.2+0.005x18"}, None),
    "most workers lost": (LOST | {"workers": "8x80 3x79"}, "WorkersLost"),
    "workers lost and replaced": (LOST | {"workers": "8x80 3x40 8x38"}, None),
    "workers scaled down": ({"workers": "8x80 3x79"}, None),
    "a worker left running": (GONE | {"worker_joined": "1x80 0x79"}, "WorkersIdle"),
    "a worker that waits a little": ({"worker_joined": "1x140 0x19"}, None),
    "lag near the limit": ({"policy_lag": "1x100 6x59"}, "HighLag"),
    "the same lag under a higher limit": ({"policy_lag": "1x100 6x59", "max_lag": "32x160"}, None),
    "no entropy left": ({"entropy": "0.8x100 0.005x59"}, "EntropyCollapsed"),
    "a dip in entropy": ({"entropy": "0.8x150 0.005x9"}, None),
    "a failed checkpoint": ({"checkpoint_failures_total": "0x158 1x1"}, "CheckpointFailed"),
    "a checkpoint that failed long ago": ({"checkpoint_failures_total": "0x40 1x119"}, None),
}


@pytest.mark.parametrize("name", CASES)
def test_only_the_right_alert_fires(tmp_path, name):
    changes, alert = CASES[name]
    runs = {"this": HEALTHY | changes, "another": HEALTHY}
    inputs = [
        {"series": f'palestra_{metric}{{run="{label}"}}', "values": values}
        for label, series in runs.items()
        for metric, values in series.items()
    ]
    firing = {
        "expr": 'count by (alertname, run) (ALERTS{alertstate="firing"})',
        "eval_time": "40m",
        "exp_samples": [{"labels": f'{{alertname="Palestra{alert}", run="this"}}', "value": 1}] if alert else [],
    }
    case = {"interval": "15s", "input_series": inputs, "promql_expr_test": [firing]}
    suite = {"rule_files": [str(ALERTS)], "evaluation_interval": "15s", "tests": [case]}
    (tmp_path / "case.yml").write_text(yaml.safe_dump(suite))
    assert "SUCCESS" in run("promtool", "test", "rules", tmp_path / "case.yml")


def test_every_alert_has_a_case():
    names = {rule["alert"] for group in yaml.safe_load(ALERTS.read_text())["groups"] for rule in group["rules"]}
    assert names == {f"Palestra{alert}" for _, alert in CASES.values() if alert}


def test_prometheus_accepts_its_configuration():
    assert "rules found" in run("promtool", "check", "config", DEPLOY / "prometheus/prometheus.yml")
