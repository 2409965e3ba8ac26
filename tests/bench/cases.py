"""What is timed: each case differs from the main path only in what its fields say."""

import json
from dataclasses import dataclass, replace
from itertools import product

import tables
from harness import post
from timing import Request

ROUTES = ("fit", "lfdr", "intervals")
INPUTS = ("columns", "records", "CSV", "gzip")
OUTPUTS = ("rows", "columns", "CSV", "TSV")
METHODS = ("propagated", "elfdr", "limit", "mle", "confidence", "histogram", "given")
FAMILY_COLUMNS = {"normal": "estimate se", "folded-normal": "estimate se", "t": "t df:equal",
                  "folded-t": "t df:equal", "chi-square": "chisq df:small"}
ACCEPT = {"CSV": "text/csv", "TSV": "text/tab-separated-values"}


@dataclass(frozen=True)
class Case:
    route: str = "intervals"
    columns: str = "estimate se"
    effects: str = "usual"
    form: str = "columns"
    output: str = "rows"
    options: str = ""
    stored_fit: bool = False

    def __str__(self) -> str:
        parts = [f"`{self.columns}`" * (self.columns != MAIN.columns),
                 self.effects * (self.effects != MAIN.effects),
                 f"{self.form} in" * (self.form != MAIN.form),
                 f"{self.output} out" * (self.output != MAIN.output),
                 f"`{self.options}`" * bool(self.options), "stored fit" * self.stored_fit]
        return ", ".join([self.route, *filter(None, parts)])

    def request(self, rows: int, seed: int, url: str = "") -> Request:
        """`url` is a server to take the stored fit from."""
        body = tables.body(self.columns, self.effects, rows, seed, self.form)
        if self.stored_fit:
            earlier = tables.body(self.columns, self.effects, 500, seed + 1, self.form)
            fit = post(f"{url}/v1/fit", earlier).json()["fit"]
            body = b'{"fit":%s,%s' % (json.dumps(fit).encode(), body[1:])
        query = (self.options + "&layout=columns" * (self.output == "columns")).lstrip("&")
        headers = {"Accept": ACCEPT.get(self.output, "application/json")}
        if self.form == "gzip":
            headers["Content-Encoding"] = "gzip"
        return Request(f"/v1/{self.route}?{query}".rstrip("?"), body, headers)


MAIN = Case()
Z_TO_LFDR = Case("lfdr", "z", output="columns", options="fields=lfdr")
CSV_WITH_DF = Case(columns="id estimate:t se df", form="CSV", output="CSV",
                   options="fields=lower,upper,lfdr")


def has_meaning(route: str, output: str, method: str, family: str) -> bool:
    if route == "fit":
        return (output, method) == ("rows", "propagated")
    return ((route, method) != ("lfdr", "confidence")
            and (route, family) != ("intervals", "chi-square")
            and (method not in ("histogram", "given") or family == "normal"))


def crossed(routes: tuple[str, ...] = ROUTES, forms: tuple[str, ...] = INPUTS,
            outputs: tuple[str, ...] = OUTPUTS, methods: tuple[str, ...] = METHODS,
            families: tuple[str, ...] = tuple(FAMILY_COLUMNS)) -> list[Case]:
    def options(method: str, family: str) -> str:
        return "&".join([f"method={method}"] * (method != "propagated")
                        + [f"family={family}"] * (family != "normal"))

    return [Case(route, FAMILY_COLUMNS[family] + " lfdr" * (method == "given"), "usual", form,
                 output, options(method, family))
            for family, method, form, route, output
            in product(families, methods, forms, routes, outputs)
            if has_meaning(route, output, method, family)]


OPTIONS = ["shape=highest-density", "tails=0.01,0.9", "alternative=greater", "null_value=0.01",
           "locations=2", "n_components=2", "n_components=4", "n_components=8", "draws=200&seed=1",
           "null_model=empirical", "null_mean=0.1&null_sd=1.2", "pi0_uncertainty=bootstrap&seed=1",
           "fields=all", "fields=shrunk", "fields=lfdr_lower,lfdr_upper",
           "fields=prob_above,prob_below&threshold=0.1"]
COLUMNS = ["z", "z:rounded", "z:sorted", "z:missing", "z count", "t df:equal", "t df:whole", "t df",
           "estimate:t t p:t", "id estimate se", "id:long estimate se", "group estimate se",
           "group:many estimate se", "group:tiny estimate se"]

SWEEP = list(dict.fromkeys([
    MAIN,
    *crossed(methods=("propagated",), families=("normal",)),
    *(Case(form=form) for form in tables.FORMS),
    *(Case(options=options) for options in OPTIONS),
    Case(stored_fit=True),
    Case("lfdr", stored_fit=True),
    *crossed(("lfdr", "intervals"), ("columns",), ("rows",)),
    *(Case(columns=columns) for columns in COLUMNS),
    Case(columns="t df", options="family=t"),
    Case("fit", "group:many estimate se"),
    Case(columns="estimate:vector covariance", options="shape=highest-density"),
    Case("lfdr", "p"),
    Case("lfdr", "p:halved", options="p_max=0.5"),
    Case("lfdr", "chisq df:whole"),
    Case(columns="id:long estimate se", form="CSV", output="CSV"),
    CSV_WITH_DF,
    Z_TO_LFDR,
    *(replace(case, effects=effects) for effects in tables.EFFECTS
      for case in (MAIN, Case("lfdr"))),
]))
