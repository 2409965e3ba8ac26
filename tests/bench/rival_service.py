"""statsmodels behind FastAPI, written for speed: no validation models and no response encoder."""

import json

import numpy as np
from fastapi import FastAPI, Request, Response
from statsmodels.stats.multitest import local_fdr

app = FastAPI()


@app.post("/echo")
async def echo(request: Request) -> Response:
    return Response(await request.body(), media_type="application/json")


@app.post("/lfdr")
async def lfdr(request: Request) -> Response:
    z = np.array(json.loads(await request.body())["z"])
    return Response(json.dumps({"lfdr": local_fdr(z).tolist()}), media_type="application/json")
