"""What is timed: each case differs from the main path only in what its fields say."""

import json
from dataclasses import dataclass, field, replace
from itertools import product

import tables
from harness import post
from tables import Population
from timing import Request

ROUTES = ("fit", "lfdr", "intervals")
INPUTS = ("columns", "records", "CSV", "gzip")
OUTPUTS = ("rows", "columns", "CSV", "TSV")
METHODS = ("posterior", "propagated", "elfdr", "limit", "mle", "confidence", "histogram", "given")
FAMILY_COLUMNS = {"normal": "estimate se", "folded-normal": "estimate se", "t": "t df:equal",
                  "folded-t": "t df:equal", "chi-square": "chisq df:small"}
ACCEPT = {"CSV": "text/csv", "TSV": "text/tab-separated-values"}
HISTORY_ROWS = 500  # behind each stored fit


@dataclass(frozen=True)
class Case:
    route: str = "intervals"
    columns: str = "estimate se"
    effects: str = "usual"
    form: str = "columns"
    output: str = "rows"
    options: str = ""
    stored: str = ""  # "fit" or "fits", to score against an earlier table of the same columns
    target: float = field(default=3, compare=False)  # the most time, against the main path's

    def __str__(self) -> str:
        parts = [f"`{self.columns}`" * (self.columns != MAIN.columns),
                 self.effects * (self.effects != MAIN.effects),
                 f"{self.form} in" * (self.form != MAIN.form),
                 f"{self.output} out" * (self.output != MAIN.output),
                 f"`{self.options}`" * bool(self.options), f"`{self.stored}`" * bool(self.stored)]
        return ", ".join([self.route] * (self.route != MAIN.route)
                         + [*filter(None, parts)]) or "the main path"

    def stored_value(self, seed: int, url: str) -> object:
        history = Population(self.effects, HISTORY_ROWS * (4 if self.stored == "fits" else 1), seed)
        reply = post(f"{url}/v1/fit", tables.body(self.columns, history, self.form)).json()
        return reply.get("fit") or {group["group"]: group["fit"] for group in reply["groups"]}

    def request(self, rows: int, seed: int, url: str = "") -> Request:
        """`url` is a server to take the stored fit from."""
        body = tables.body(self.columns, Population(self.effects, rows, seed), self.form)
        if self.stored:
            value = json.dumps(self.stored_value(seed + 1, url), separators=(",", ":"))
            body = f'{{"{self.stored}":{value},'.encode() + body[1:]
        query = self.options.replace("10×rows", str(10 * rows))
        query = (query + "&layout=columns" * (self.output == "columns")).lstrip("&")
        headers = {"Accept": ACCEPT.get(self.output, "application/json")}
        if self.form == "curl -F":
            headers["Content-Type"] = f"multipart/form-data; boundary={tables.BOUNDARY}"
        return Request(f"/v1/{self.route}?{query}".rstrip("?"), body, headers)


MAIN = Case()
WITH_DF = Case(columns="estimate:t se df")
Z_TO_LFDR = Case("lfdr", "z", output="columns", options="fields=lfdr")
CSV_WITH_DF = Case(columns="id estimate:t se df", form="CSV", output="CSV",
                   options="fields=lower,upper,lfdr")


def has_meaning(route: str, output: str, method: str, family: str) -> bool:
    if route == "fit":
        return (output, method) == ("rows", "posterior" if family == "normal" else "propagated")
    return ((route, method) != ("lfdr", "confidence")
            and (route, family) != ("intervals", "chi-square")
            and (method != "posterior" or family in ("normal", "t"))
            and (method not in ("histogram", "given") or family == "normal"))


def crossed(routes: tuple[str, ...] = ROUTES, forms: tuple[str, ...] = INPUTS,
            outputs: tuple[str, ...] = OUTPUTS, methods: tuple[str, ...] = METHODS,
            families: tuple[str, ...] = tuple(FAMILY_COLUMNS)) -> list[Case]:
    def options(method: str, family: str) -> str:
        return "&".join([f"method={method}"] * (method != "posterior")
                        + [f"family={family}"] * (family != "normal"))

    return [Case(route, FAMILY_COLUMNS[family] + " lfdr" * (method == "given"), "usual", form,
                 output, options(method, family))
            for family, method, form, route, output
            in product(families, methods, forms, routes, outputs)
            if has_meaning(route, output, method, family)]


OPTIONS = ["digits=6", "tails=0.01,0.9", "alternative=greater", "null_value=0.01",
           "null_model=empirical", "null_mean=0.1&null_sd=1.2", "threshold=0.1", "fields=all",
           "fields=lfdr_lower,lfdr_upper", "shape=highest-density", "locations=2", "n_components=2",
           "n_components=4", "n_components=8", "draws=200&seed=1",
           "pi0_uncertainty=bootstrap&seed=1"]
COLUMNS = ["z", "z:rounded", "z:sorted", "z:missing", "z count", "estimate:spread se:spread",
           "estimate ci_lower ci_upper", "estimate p", "estimate neg_log10_p", "estimate se p",
           "odds_ratio se", "t df:equal", "estimate:t se df:whole", WITH_DF.columns,
           "estimate:t t p:t", "estimate:t se p:t", "id estimate se", "id:long estimate se",
           "group estimate se", "group:100 estimate se", "group:8 estimate se"]
EXPERIMENTS = [
    Case(columns="successes trials control_successes control_trials"),
    Case(columns="mean sd n control_mean control_sd control_n"),
    Case(columns="experiment arm successes trials", options="control=control"),
    Case(columns="observed expected"),
    Case(columns="successes trials"),
    Case(options="null_value=pooled"),
    Case(options="total=gains"),
    Case(options="total=all"),
    Case(columns="estimate se selected", options="total=selected"),
    Case(options="fields=shrunk,lower,upper,prob_replicate,expected_loss"),
    Case("fit"),
    Case("fit", options="plan_se=0.05,0.1,0.2"),
    Case(columns="estimate se team", options="keep=team"),
]

SWEEP = list(dict.fromkeys([
    MAIN,
    *(replace(case, target=1.5) for case in EXPERIMENTS),
    Case("lfdr"),
    *(Case(output=output) for output in OUTPUTS),
    *(Case(form=form) for form in tables.FORMS),
    *(Case(options=options) for options in OPTIONS),
    Case(stored="fit"),
    Case("lfdr", stored="fit"),
    Case(columns="group estimate se", stored="fits"),
    Case(columns="group team estimate se", options="group_column=group,team"),
    Case("fit", "group:100 estimate se"),
    *crossed(("intervals",), ("columns",), ("rows",), families=("normal",)),
    *crossed(("intervals",), ("columns",), ("rows",), ("posterior", "propagated")),
    *(Case(columns=columns) for columns in COLUMNS),
    Case(columns="t df", options="family=t"),
    Case(columns="z:top", options="n_tests=10×rows"),
    Case(columns="estimate:vector covariance"),
    Case("lfdr", "p"),
    Case("lfdr", "neg_log10_p"),
    Case("lfdr", "p:halved", options="p_max=0.5"),
    Case("lfdr", "chisq df:whole"),
    CSV_WITH_DF,
    Z_TO_LFDR,
    *(Case(effects=effects) for effects in tables.EFFECTS),
]))
