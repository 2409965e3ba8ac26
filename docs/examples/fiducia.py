"""A data frame in, a data frame out:  python3 fiducia.py results.csv"""

import os
import sys
import warnings

import pandas as pd
import requests

URL = os.environ.get("FIDUCIA_URL", "http://localhost:8080")


def fiducia(route: str, table: pd.DataFrame, **options: str | float) -> pd.DataFrame:
    """The results of "lfdr" or "intervals", on the index of `table`."""
    # CSV keeps every digit of a tiny p-value, which to_json would round to 0.
    body = table.to_csv(index=False).encode()
    options["layout"] = "columns"
    response = requests.post(f"{URL}/v1/{route}", params=options, data=body, timeout=300)
    reply = response.json()
    if not response.ok:
        raise ValueError(reply["detail"])
    for warning in reply["warnings"]:
        warnings.warn(warning["detail"], stacklevel=2)
    return pd.DataFrame(reply["columns"], index=table.index)


if __name__ == "__main__":
    results = fiducia("intervals", pd.read_csv(sys.argv[1]), fields="lower,upper,lfdr")
    results.to_csv(sys.stdout, index=False)
