// The one place that talks to the service. XMLHttpRequest, because fetch reports no upload progress.
/** @import {Call} from "./types.js" */

/**
 * @typedef {object} Sending
 * @property {AbortSignal} [signal]
 * @property {(share: number) => void} [onUpload]
 * @property {string} [accept]
 */

/** The service's RFC 9457 refusal, or the page's own in the same form. */
export class Problem extends Error {
  /**
   * @param {{
   *   status: number, code: string, detail: string,
   *   headers?: string[], input?: Record<string, string>, lacking?: string
   * }} problem
   */
  constructor({ status, code, detail, headers, input, lacking }) {
    super(detail);
    this.status = status;
    this.code = code;
    this.headers = headers;
    this.input = input;
    this.lacking = lacking;
  }

  /** Whether the same request might yet succeed. */
  get isPassing() {
    return [0, 408, 429].includes(this.status) || this.status >= 500;
  }
}

let token = "";

/** @param {string} value kept in memory only */
export function setToken(value) {
  token = value;
}

/**
 * Relative to the page, so that both can sit behind a path prefix.
 * @param {Call} call
 */
export function address({ route, query }) {
  const search = new URLSearchParams(query);
  search.delete("charset");
  return new URL(`v1/${route}?${String(search).replaceAll("%2C", ",")}`, document.baseURI).href;
}

/**
 * @param {Call} call
 * @param {string} accept
 * @param {string} [secret] what stands for the token, if there is one
 * @returns {[string, string][]}
 */
export function requestHeaders({ query: { charset } }, accept, secret = token) {
  return Object.entries({
    Accept: accept,
    ...(charset && { "Content-Type": `text/csv; charset=${charset}` }),

    ...(token && { Authorization: `Bearer ${secret}` }),
  });
}

/** @param {XMLHttpRequest} request */
async function problemOf(request) {
  const { status } = request;
  if (status === 401) {
    const [code, detail] = token
      ? ["wrong_token", "The service did not accept that token. Check it, and enter it again."]
      : ["token_needed", "This service needs a token. Whoever runs it can give you one."];
    return new Problem({ status, code, detail });
  }
  if (request.getResponseHeader("Content-Type")?.startsWith("application/problem+json")) {
    return new Problem(JSON.parse(await request.response.text()));
  }
  const detail = status
    ? `Something in front of the service answered with HTTP status ${status}.`
    : "The request did not get through. Check that the service is running, and open the file again if it has changed.";
  return new Problem({ status, code: "no_answer", detail });
}

/**
 * @param {Call} call
 * @param {Blob} body
 * @param {Sending} sending
 * @returns {Promise<Blob>}
 */
export async function post(call, body, { signal, onUpload, accept = "application/json" }) {
  signal?.throwIfAborted();
  const request = new XMLHttpRequest();
  request.open("POST", address(call));
  request.responseType = "blob";
  for (const [name, value] of requestHeaders(call, accept)) {
    request.setRequestHeader(name, value);
  }
  request.upload.onprogress = ({ loaded, total }) => onUpload?.(loaded / total);
  signal?.addEventListener("abort", () => request.abort());
  await new Promise((resolve) => {
    request.onloadend = resolve;
    // A slice has no media type: Windows labels any CSV file as an Excel workbook.
    request.send(body.slice());
  });
  signal?.throwIfAborted();
  if (request.status !== 200) throw await problemOf(request);
  return request.response;
}

/**
 * @param {Call} call
 * @param {Blob} body
 * @param {Sending} sending
 */
export async function postForJson(call, body, sending) {
  const text = await (await post(call, body, sending)).text();
  sending.signal?.throwIfAborted();
  return JSON.parse(text);
}
