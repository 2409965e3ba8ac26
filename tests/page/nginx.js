// Runs docker/nginx.conf on loopback, with a certificate made for the occasion.
import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout } from "node:timers/promises";
import { onPath, startSite } from "./browser.js";

const CERTIFY =
  "req -x509 -newkey rsa:2048 -nodes -subj /CN=test -keyout key.pem -out certificate.pem";
const SPOOLS = ["client_body", "proxy", "fastcgi", "uwsgi", "scgi"];

function configuration(folder, host, replicas) {
  const hosts = replicas.map((url) => new URL(url).host);
  const site = readFileSync(new URL("../../docker/nginx.conf", import.meta.url), "utf8")
    .replaceAll(/127\.0\.0\.1:\d+/g, () => hosts.shift())
    .replace("listen 443", `listen ${host}`)
    .replaceAll("/etc/ssl/fiducia", folder);
  assert.ok(hosts.length === 0 && site.includes(`listen ${host}`));
  const spools = SPOOLS.map((kind) => `${kind}_temp_path ${kind};`).join(" ");
  return `daemon off; master_process off; pid nginx.pid; events {}\nhttp { access_log off; ${spools}\n${site}}`;
}

export async function startNginx(folder, replicas) {
  const vacancy = await startSite();
  vacancy.stop();
  const { host } = new URL(vacancy.url);
  writeFileSync(join(folder, "nginx.conf"), configuration(folder, host, replicas));
  execFileSync("openssl", CERTIFY.split(" "), { cwd: folder, stdio: "pipe" });
  const flags = ["-p", folder, "-c", "nginx.conf", "-e", "stderr"];
  const nginx = spawn(onPath("nginx"), flags, { stdio: ["ignore", "ignore", "inherit"] });
  while (!existsSync(join(folder, "nginx.pid"))) {
    assert.equal(nginx.exitCode, null);
    await setTimeout(50);
  }
  return { url: `https://${host}`, stop: async () => nginx.kill() && once(nginx, "exit") };
}
