#!/bin/sh
# A table in, a table out:  intervals.sh results.csv
exec curl --silent --show-error --fail-with-body \
    "${FIDUCIA_URL:-http://localhost:8080}/v1/intervals?fields=lower,upper,lfdr" \
    -H 'Accept: text/csv' --data-binary "@$1"
