#!/bin/bash
# gather.sh BINARY ROOT: fills ROOT with the server and all that it loads, for a scratch image.
set -euo pipefail
binary=$1 root=$2

install -D "$binary" "$root/fiducia"
install -m 644 LICENSE "$root"
mapfile -t libraries < <(ldd "$binary" | grep -o '/[^ ]*')
cp --dereference --parents --target-directory "$root" "${libraries[@]}"

# iconv loads a module for each charset that a caller declares. These are the small ones; the
# East Asian ones would add 3 MB.
cp --recursive --parents --target-directory "$root" /usr/lib/*/gconv/gconv-modules* \
    /usr/lib/*/gconv/{ISO8859-*,CP125?,UTF-16,UTF-32,UNICODE,MACINTOSH,IBM437,IBM850,KOI8-?}.so

# Each library's licence, and its package's record where scanners look in an image without dpkg.
mkdir -p "$root/var/lib/dpkg/status.d"
cp --recursive --dereference --parents --target-directory "$root" \
    /etc/os-release /etc/debian_version /usr/share/common-licenses
for library in "${libraries[@]}"; do
    file=$(realpath "$library")
    package=$(dpkg-query --search "*${file#/usr}" | sed -n '1s/: .*//p')
    name=${package%:*}
    dpkg-query --status "$package" >"$root/var/lib/dpkg/status.d/$name"
    install -D -m 644 "/usr/share/doc/$name/copyright" "$root/usr/share/doc/$name/copyright"
done
