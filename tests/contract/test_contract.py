"""Holds real replies, and the tables in the C source, against openapi.yaml."""

import json
import random
import re
from contextlib import closing

import jsonschema
import pytest
import yaml  # type: ignore[import]

from harness import ROOT, connect, get, post, send

SPEC = yaml.safe_load((ROOT / "openapi.yaml").read_text())
SCHEMAS = SPEC["components"]["schemas"]
OPTIONS = SCHEMAS["Options"]["properties"]
BODIES = SPEC["components"]["requestBodies"]["Data"]["content"]
ROUTES = ["/v1/fit", "/v1/lfdr", "/v1/intervals"]

# The spec leaves rows open for `keep`, which would hide a field that it lacks.
for _name in "Row", "Columns":
    SCHEMAS[_name]["additionalProperties"] = False

_draw = random.Random(1)
Z = [_draw.gauss(3 if row % 10 == 0 else 0, 1) for row in range(1500)]
REQUESTS = {
    **{name: example["value"] for name, example in BODIES["application/json"]["examples"].items()},
    "csv": BODIES["text/csv"]["example"].encode(),
    "tsv": BODIES["text/tab-separated-values"]["example"].encode(),
    "ndjson": BODIES["application/x-ndjson"]["example"].encode(),
    "all fields": {"t": Z[:40] + [None], "df": 9, "fields": "all", "threshold": 1},
    "all columns": {"z": [1, None, 40], "id": [1, "b", None], "group": ["a", "b", None],
                    "fields": "all", "threshold": 0, "layout": "columns"},
    "empirical null": {"z": Z, "null_model": "empirical"},
    "wide null": {"z": [2 * z for z in Z]},
    "free locations": {"z": Z, "n_components": 3, "shape": "highest-density"},
    "one-sided": {"z": Z[:30], "alternative": "less", "tails": [0, 0.9], "method": "confidence"},
    "histogram": {"z": Z, "method": "histogram"},
    "summaries": {"estimate": Z[:60], "se": 1, "total": "gains", "plan_se": [0.5, 2]},
    "pooled groups": {"estimate": Z[:6], "se": 1, "group": [1, 2] * 3, "null_value": "pooled",
                      "total": "all", "digits": 3},
    "given": {"z": [1, 2], "lfdr": [0.5, 0.1], "method": "given"},
}
REFUSED = [b"", b"{", b"a,b\n1,2\n", b"z,z\n1,2\n", b"z\n1\nx\n", b"PK\3\4", {"z": [1], "levle": 1},
           {"z": [1], "level": 95}, {"estimate": [1], "se": [1, 2]}, {"z": [abs(z) for z in Z]}]


def resolve(node):
    while "$ref" in node:
        steps, node = node["$ref"].split("/")[1:], SPEC
        for step in steps:
            node = node[step]
    return node


def validate(value, schema):
    jsonschema.Draft202012Validator({**schema, "components": SPEC["components"]}).validate(value)


def check_reply(operation, status, headers, body):
    content = resolve(operation["responses"][str(status)])["content"]
    media_type = headers.get_content_type()
    validate(json.loads(body) if "json" in media_type else body.decode(),
             content[media_type]["schema"])


def check_post(server, route, request, headers={}):
    reply = post(server + route, request, headers)
    check_reply(SPEC["paths"][route]["post"], reply.status, reply.headers, reply.body)
    return reply


def choices(schema):
    schema = resolve(schema)
    return schema.get("enum") or [choice["const"] for choice in schema.get("oneOf", [])]


def accepted_by(server, option):
    """The server lists an option's values when it is given another."""
    detail = post(f"{server}/v1/lfdr?{option}=%3F", b"z\n1").json()["detail"]
    return re.search(r": (.*?)\.", detail)[1].split(", ")


def sources(*folders):
    return [path.read_text() for folder in folders for path in (ROOT / folder).rglob("*.[ch]")]


def snake_case_strings(source):
    return set(re.findall(r'"([a-z]+(?:_[a-z0-9]+)+)"', source))


@pytest.mark.parametrize("route", ROUTES)
@pytest.mark.parametrize("name", REQUESTS)
def test_a_reply_has_the_described_shape(server, route, name):
    if not isinstance(REQUESTS[name], bytes):
        validate(REQUESTS[name], BODIES["application/json"]["schema"])
    assert check_post(server, route, REQUESTS[name]).status == 200


@pytest.mark.parametrize("route", ROUTES)
@pytest.mark.parametrize("media_type", ["text/csv", "text/tab-separated-values"])
def test_a_table_has_the_described_headers(server, route, media_type):
    reply = check_post(server, route, REQUESTS["records"], {"Accept": media_type})
    as_json = post(server + route, REQUESTS["records"]).json()
    assert reply.headers.get_content_type() == media_type
    assert json.loads(reply.headers["Fiducia-Warnings"]) == as_json["warnings"] != []
    assert json.loads(reply.headers["Fiducia-Input"]) == as_json["input"]


@pytest.mark.parametrize("index", range(len(REFUSED)))
def test_a_problem_has_the_described_shape(server, index):
    reply = check_post(server, "/v1/lfdr", REFUSED[index])
    assert reply.json()["status"] == reply.status >= 400


def test_a_version_1_fit_is_a_described_request():
    kept = json.loads((ROOT / "tests/contract/fit-version-1.json").read_text())
    validate({"z": kept["z"], "fit": kept["fit"]}, BODIES["application/json"]["schema"])


def test_the_schema_catches_an_undescribed_member(server):
    reply = post(server + "/v1/lfdr", REQUESTS["columns"]).json()
    with pytest.raises(jsonschema.ValidationError):
        validate({**reply, "surplus": 1}, SCHEMAS["RowsReply"])


@pytest.mark.parametrize("path", [p for p in SPEC["paths"] if p not in ROUTES and "{" not in p])
def test_a_fixed_route_answers_as_described(server, path):
    reply = get(server + path)
    body = reply.body
    check_reply(SPEC["paths"][path]["get"], reply.status, reply.headers, body)
    if path == "/version":
        assert json.loads(body)["version"] == SPEC["info"]["version"]
    if path == "/openapi.yaml":
        assert body == (ROOT / "openapi.yaml").read_bytes()


def test_the_options_are_those_described(server):
    """Every word of the source is tried as one."""
    words = set(re.findall(r"\b[a-z][a-z0-9_]*\b", "".join(sources("core", "api"))))
    names = words | {f"{word}_column" for word in words} | set(OPTIONS)
    with closing(connect(server)) as connection:
        known = {name for name in names
                 if b"unknown_option" not in send(connection, f"/v1/lfdr?{name}=", b"z\n1").body}
    assert known == set(OPTIONS)


@pytest.mark.parametrize("route", ROUTES)
def test_each_option_is_a_parameter_too(route):
    parameters = {p["name"]: p["schema"] for p in SPEC["paths"][route]["post"]["parameters"]}
    assert list(parameters) == list(OPTIONS)
    for name, schema in OPTIONS.items():
        as_text = resolve(schema).get("type") == "object"
        assert parameters[name]["type"] == "string" if as_text else parameters[name] == schema


def test_each_role_is_a_column_of_a_request():
    roles = {name.removesuffix("_column") for name in OPTIONS if name.endswith("_column")}
    assert set(SCHEMAS["InputRow"]["properties"]) == roles
    assert set(SCHEMAS["AnalysisRequest"]["allOf"][1]["properties"]) == roles | {"rows"}


@pytest.mark.parametrize("option", [name for name in OPTIONS if choices(OPTIONS[name])])
def test_the_values_of_an_option_are_described(server, option):
    assert sorted(accepted_by(server, option)) == sorted(choices(OPTIONS[option]))


def test_the_table_of_fields_is_described(server):
    fields = set(accepted_by(server, "fields"))
    assert fields == set(choices(SCHEMAS["Field"]))
    for schema in "Row", "Columns":
        assert set(SCHEMAS[schema]["properties"]) == fields | {"id", "group", "skipped"}


def test_the_error_codes_are_those_described():
    source = "".join(sources("core", "api", "server"))
    raised = set(re.findall(r'\b[45]\d\d,\s*"([a-z_]+)"', source))
    statuses = re.search(r"\*fid_status_code\(\w+ \w+\)\n\{.*?\};", source, re.DOTALL)[0]
    # The server words a want of memory itself.
    raised |= snake_case_strings(statuses) - {"no_memory"}
    assert raised == set(choices(SCHEMAS["Problem"]["properties"]["code"]))


def test_the_warning_codes_are_those_described():
    """A code may reach fid_warn through a variable, so any name in a file that calls it counts."""
    described = set(choices(SCHEMAS["Warning"]["properties"]["code"]))
    source = "".join(text for text in sources("core") if "fid_warn(" in text)
    named = set(re.findall(r'fid_warn\([^,]+,\s*"(\w+)"', source))
    other_names = {*OPTIONS, *SCHEMAS["InputRow"]["properties"], *choices(SCHEMAS["Field"])}
    assert named | (snake_case_strings(source) - other_names) == described
