#!/bin/bash
# gather.sh BINARY ROOT: fills ROOT with the server and all that it loads, for a scratch image.
set -euo pipefail
binary=$1 root=$2

install -D "$binary" "$root/fiducia"
install -m 644 LICENSE "$root"
ldd "$binary" | grep -o '/[^ ]*' | xargs cp --dereference --parents --target-directory "$root"

# iconv loads a module for each charset that a caller declares. These are the small ones; the
# East Asian ones would add 3 MB.
cp --recursive --parents --target-directory "$root" /usr/lib/*/gconv/gconv-modules* \
    /usr/lib/*/gconv/{ISO8859-*,CP125?,UTF-16,UTF-32,UNICODE,MACINTOSH,IBM437,IBM850,KOI8-?}.so
