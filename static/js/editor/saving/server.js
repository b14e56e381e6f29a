// The layer's REST API. Every way in which a request can fail becomes a Failure of a named kind.

/** @import {Entry} from "../state/history.js" */
/** @import {Change, Records} from "../state/layer.js" */
/** @import {Analysis} from "../state/tokens.js" */

/**
 * @typedef {{version: number, changes: Entry[]}} News
 * @typedef {{state: "running" | "failed" | "done" | "none", message?: string, version: number, records?: Records}} Suggested
 * @typedef {Pick<HttpServer, "send" | "news" | "history">} Server
 */

const FRAME_MS = 17;
const TIMEOUT_MS = 30_000;

export class Failure extends Error {
  /**
   * @param {"offline" | "signed-out" | "denied" | "refused"} kind Only "refused" is about the request itself.
   * @param {string} message
   */
  constructor(kind, message) {
    super(message);
    this.kind = kind;
  }
}

export class HttpServer {
  /** @param {{url: string, user: number, csrfCookie: string}} api `user` is who opened the page. */
  constructor(api) {
    this.api = api;
  }

  /** @param {Change} change @param {number} since @returns {Promise<News>} */
  async send(change, since) {
    // Starting a request takes milliseconds, which the frame that paints the edit needs.
    await new Promise((resolve) => setTimeout(resolve, FRAME_MS));
    return this.request("POST", `changes/?since=${since}`, change);
  }

  /** @param {number} since @returns {Promise<News>} */
  news(since) {
    return this.request("GET", `changes/?since=${since}`);
  }

  /** The last page of changes before a version, oldest first. @param {number} before @returns {Promise<Entry[]>} */
  history(before) {
    return this.request("GET", `history/?before=${before}`);
  }

  /**
   * @param {number} known The version that the page has, whose records need not come again.
   * @returns {Promise<Suggested>}
   */
  suggestions(known) {
    return this.request("GET", `suggestions/?known=${known}`);
  }

  /** @returns {Promise<[string, Analysis][]>} */
  tokens() {
    return this.request("GET", "tokens/");
  }

  /**
   * @param {string} method
   * @param {string} path Below the layer's URL, unless it starts with a slash.
   * @param {object} [body]
   * @param {RequestInit} [options]
   */
  async request(method, path, body, options) {
    const { url, user, csrfCookie } = this.api;
    // Read each time, because signing in again changes it.
    const token = document.cookie
      .split("; ")
      .find((cookie) => cookie.startsWith(`${csrfCookie}=`))
      ?.split("=")[1];
    const headers = { "Content-Type": "application/json", "X-CSRFToken": token ?? "", "X-Editing-As": String(user) };
    const signal = AbortSignal.timeout(TIMEOUT_MS);
    const response = await fetch(path.startsWith("/") ? path : url + path, {
      method,
      headers,
      body: JSON.stringify(body),
      signal,
      ...options,
    }).catch(() => null);
    const answer = await response?.json().catch(() => undefined);
    if (response?.ok && answer !== undefined) return answer;
    throw failure(response?.status ?? 0, answer?.detail);
  }
}

/** @param {number} status @param {string | undefined} detail The server's own words; a proxy gives none. */
function failure(status, detail) {
  if (status === 413) return new Failure("refused", detail ?? "The change is too large for the server.");
  if (detail && [400, 409].includes(status)) return new Failure("refused", detail);
  if (status === 401) return new Failure("signed-out", detail ?? "You are signed out.");
  if (detail && [403, 404].includes(status)) return new Failure("denied", detail);
  return new Failure("offline", "The server cannot be reached.");
}
