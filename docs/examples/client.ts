// A client whose requests and replies are typed by openapi.yaml. docs/clients.md builds it.
import createClient from "openapi-fetch";
import type { paths } from "./schema.js";

const baseUrl = process.env.FIDUCIA_URL ?? "http://localhost:8080";
const client = createClient<paths>({ baseUrl });

const { data, error } = await client.POST("/v1/intervals", {
  body: { id: ["A", "B", "C"], estimate: [28, 8, -3], se: [15, 10, 16], method: "propagated" },
});
if (error) throw new Error(error.detail);
if (typeof data === "string") throw new Error("Expected JSON, which is the default.");

for (const { id, lower, upper } of data.rows ?? []) {
  console.log(`${id}: ${lower?.toFixed(1)} to ${upper?.toFixed(1)}`);
}
for (const { detail } of data.warnings) console.warn(detail);
