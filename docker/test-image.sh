#!/bin/bash
# test-image.sh docker|buildah TESTS FOLDER VERSION: builds the image, starts it, runs the program
# TESTS against it and stops it. FOLDER keeps buildah's base image between runs.
set -euo pipefail
tool=$1 tests=$2 folder=$(realpath --canonicalize-missing "$3") version=$4
image=localhost/fiducia:test
most_bytes=20000000
options=(--file docker/Dockerfile --tag "$image" --build-arg "VERSION=$version"
    --build-arg "REVISION=$(git rev-parse HEAD 2>/dev/null || echo unknown)")

# The same steps with each tool. serve stays in the foreground.
docker_build() { docker build "${options[@]}" .; }
docker_size() { docker image inspect --format '{{.Size}}' "$image"; }
docker_serve() {
    exec docker run --name "fiducia-test-$$" --read-only --cap-drop ALL \
        --publish 127.0.0.1::8080 "$image"
}
docker_port() { docker port "fiducia-test-$$" 8080 | sed 's/.*://'; }
docker_check() { docker exec "fiducia-test-$$" /fiducia --health-check; }
docker_command() { docker run --rm --interactive --read-only --network none "$image" "$@"; }
docker_stop() { docker stop "fiducia-test-$$"; }
docker_remove() { docker rm --force "fiducia-test-$$"; }

store() { buildah --root "$folder/store" --runroot "$folder/run" --storage-driver vfs "$@"; }
inside() { store run --isolation chroot served -- /fiducia "$@"; }
make_base() {
    local sources=(/etc/apt/sources.list.d/debian.sources)
    [[ -f ${sources[0]} ]] || sources=()
    mmdebstrap --quiet --variant=apt bookworm "$folder/base.tar" "${sources[@]}"
    store from --name base scratch
    store add --quiet base "$folder/base.tar" /
    store commit --quiet --rm base localhost/base
    rm "$folder/base.tar"
}
buildah_build() {
    store inspect --type image localhost/base >/dev/null 2>&1 || make_base
    # Only Docker's format has a place for the health check.
    store bud --format docker --isolation chroot --pull-never --build-arg BASE=localhost/base \
        "${options[@]}" .
    store from --pull-never --name served "$image"
}
buildah_size() { du --summarize --bytes "$(store mount served)" | cut -f1; }
buildah_serve() { inside --host 127.0.0.1 --port 0; }
buildah_port() { sed -n 's/.*"url":"[^"]*:\([0-9]*\)".*/\1/p' "$folder/log"; }
buildah_command() { inside "$@"; }
buildah_check() { inside --health-check --port "$port"; }
# buildah passes on no signal, so it goes to the last descendant of the process that we started.
buildah_stop() {
    local process=$server child
    while child=$(pgrep --newest --parent "$process"); do process=$child; done
    kill "$process"
}
buildah_remove() { store rm --all && store rmi "$image"; }

clean_up() {
    if [[ -n ${server:-} ]] && "${tool}_stop"; then wait "$server" || true; fi
    "${tool}_remove" >/dev/null
}

mkdir -p "$folder"
trap clean_up EXIT
"${tool}_build"
bytes=$("${tool}_size")
echo "The image holds $bytes bytes."
((bytes < most_bytes))

printf 'id,z\nA,1.5\n' | "${tool}_command" lfdr - fields=z | grep '^A,1.5'

: >"$folder/log"
"${tool}_serve" >"$folder/log" &
server=$!
until grep --quiet '"listening"' "$folder/log"; do
    kill -0 "$server"
    sleep 0.1
done
port=$("${tool}_port")
FIDUCIA_URL=http://127.0.0.1:$port "$tests"
"${tool}_check"
"${tool}_stop"
wait "$server"
server=
echo "It ran as a command, passed its tests and its health check, and stopped cleanly."
