"""The kinds of panel that the dashboards are made of, and the page that holds them."""

import re
from string import ascii_uppercase
from typing import TypeVar

from grafana_foundation_sdk.builders import common, dashboard, prometheus, stat, timeseries
from grafana_foundation_sdk.models import common as style
from grafana_foundation_sdk.models import dashboard as model

Panel = stat.Panel | timeseries.Panel
P = TypeVar("P", stat.Panel, timeseries.Panel)
SOURCE = model.DataSourceRef(type_val="prometheus", uid="${source}")


def of_chosen_runs(expression: str) -> str:
    """Narrows every series in the expression to the runs that the viewer has picked."""

    def narrowed(series: re.Match[str]) -> str:
        return series[1] + "{" + ", ".join(filter(None, ['run=~"$run"', series[2]])) + "}"

    return re.sub(r"\b(palestra_\w+|ALERTS)(?:\{(.*?)\})?", narrowed, expression)


def described(panel: P, title: str, advice: str, queries: dict[str, str], unit: str) -> P:
    panel.title(title).description(advice).datasource(SOURCE).unit(unit)
    for letter, (legend, expression) in zip(ascii_uppercase, queries.items(), strict=False):
        name = "{{run}}" + (f": {legend}" if legend else "")
        query = prometheus.Dataquery().ref_id(letter).legend_format(name).expr(of_chosen_runs(expression))
        panel.with_target(query.range())
    return panel


def colours(base: str, *steps: tuple[float, str]) -> dashboard.ThresholdsConfig:
    thresholds = [model.Threshold(None, base), *(model.Threshold(value, colour) for value, colour in steps)]
    return dashboard.ThresholdsConfig().mode(model.ThresholdsMode.ABSOLUTE).steps(thresholds)


def figure(title: str, advice: str, expression: str, unit: str = "short", legend: str = "") -> stat.Panel:
    """Each run's last value in large type, which stays on show after the run has ended."""
    return (
        described(stat.Panel(), title, advice, {legend: expression}, unit)
        .reduce_options(common.ReduceDataOptions().calcs(["lastNotNull"]))
        .thresholds(colours("text"))
        .color_mode(style.BigValueColorMode.VALUE)
        .graph_mode(style.BigValueGraphMode.NONE)
        .text_mode(style.BigValueTextMode.VALUE_AND_NAME)
        .height(4)
    )


def verdict(title: str, advice: str, expression: str, words: dict[int, tuple[str, str]]) -> stat.Panel:
    """A word on a colour, for each value that the expression can take."""
    results = {str(value): model.ValueMappingResult(text, colour) for value, (text, colour) in words.items()}
    return (
        figure(title, advice, expression)
        .mappings([model.ValueMap(results)])
        .color_mode(style.BigValueColorMode.BACKGROUND)
    )


def graph(title: str, advice: str, queries: dict[str, str], unit: str = "short") -> timeseries.Panel:
    """A line for each query and run. A panel's only query needs no legend."""
    legend = common.VizLegendOptions().show_legend(True).display_mode(style.LegendDisplayMode.LIST)
    return (
        described(timeseries.Panel(), title, advice, queries, unit)
        .legend(legend.placement(style.LegendPlacement.BOTTOM))
        .tooltip(common.VizTooltipOptions().mode(style.TooltipDisplayMode.MULTI).sort(style.SortOrder.DESCENDING))
        .color_scheme(dashboard.FieldColor().mode(model.FieldColorModeId.PALETTE_CLASSIC))
        .show_points(style.VisibilityMode.NEVER)
        .height(8)
    )


def page(name: str, *rows: list[Panel], runs_with: str = "palestra_run_info") -> model.Dashboard:
    """The panels of a row share its width."""
    runs = (
        dashboard.QueryVariable("run")
        .label("Runs")
        .multi(True)
        .include_all(True)
        .datasource(SOURCE)
        .query(f"label_values({runs_with}, run)")
        .refresh(model.VariableRefresh.ON_TIME_RANGE_CHANGED)
    )
    siblings = dashboard.DashboardLink("Palestra").type(model.DashboardLinkType.DASHBOARDS).tags(["palestra"])
    board = (
        dashboard.Dashboard(f"Palestra: {name}")
        .uid(f"palestra-{name}")
        .tags(["palestra"])
        .time("now-1h", "now")
        .refresh("10s")
        .tooltip(model.DashboardCursorSync.CROSSHAIR)
        .link(siblings.include_vars(True).keep_time(True))
        .with_variable(dashboard.DatasourceVariable("source").label("Prometheus").type("prometheus"))
        .with_variable(runs)
    )
    for number, panel in enumerate((panel.span(24 // len(row)) for row in rows for panel in row), start=1):
        board.with_panel(panel.id(number))
    return board.build()
