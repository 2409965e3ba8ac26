"""The benchmark must go on timing real answers, not refusals."""

import pytest

import cases
from harness import post
from timing import Connection, Refused, Request

ROWS = 1200


def test_every_case_is_answered(server):
    connection = Connection(server)
    for case in cases.SWEEP:
        request = case.request(ROWS, 1, server)
        reply = post(server + request.target, request.body, request.headers)
        assert reply.status == 200, (str(case), reply.body)
        if case.output in cases.ACCEPT:
            assert reply.body.count(b"\n") == ROWS + 1, str(case)
        else:
            assert reply.json()["n"] == ROWS, str(case)
        # One connection throughout: a reply left half read would spoil the next.
        connection.round_trip(request.on_the_wire())


def test_a_refusal_is_never_timed(server):
    with pytest.raises(Refused, match="no_rows"):
        Connection(server).round_trip(Request("/v1/lfdr", b'{"z":[]}').on_the_wire())
