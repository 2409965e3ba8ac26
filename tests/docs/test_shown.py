"""The comparison itself must be able to fail."""

import pytest

from shown import differences

REPLY = '{"n": 3, "ok": true, "warnings": [{"detail": "Two rows"}], "x": [0.12345, 2.6e-12]}'
TABLE = "id,lfdr\r\nA,0.12345\r\nB,0.5\r\nC,1\r\n"


@pytest.mark.parametrize("shown, matches", [
    ('{"n": 3, "x": [0.123]}', True),
    ('{"x": [0.1, 3e-12], "warnings": [{"detail": "Two…"}]}', True),
    ('{"x": [0.124]}', False),
    ('{"x": [0]}', False),
    ('{"x": [0.1, 2.6e-11]}', False),
    ('{"x": [0.1, 2.6e-12, 1]}', False),
    ('{"warnings": []}', False),
    ('{"warnings": [{"detail": "Two"}]}', False),
    ('{"ok": 1}', False),
    ('{"absent": null}', False),
])
def test_json(shown, matches):
    assert (differences("json", shown, REPLY) == []) == matches


@pytest.mark.parametrize("shown, matches", [
    ("id,lfdr\nA,0.12\n", True),
    ("id,lfdr\n...\nC,1\n", True),
    ("id,lfdr\nB,0.5\n", False),
    ("id,lfdr\nA,0.13\n", False),
    ("id,lfdr\n...\nD,1\n", False),
    ("...\nC,1\nD,1\n", False),
])
def test_text(shown, matches):
    assert (differences("csv", shown, TABLE) == []) == matches
