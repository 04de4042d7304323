// Requests to labrun, each with the token that the page's address has.

const token = new URLSearchParams(location.search).get("token") ?? "";

/** The server said no, or is not there: then the status is 0. */
class Refusal extends Error {
  /**
   * @param {number} status
   * @param {string} message
   */
  constructor(status, message) {
    super(message);
    this.status = status;
  }
}

/**
 * @param {unknown} failure
 * @param {number} status
 */
export function isRefusal(failure, status) {
  return failure instanceof Refusal && failure.status === status;
}

/** @typedef {Record<string, string>} Query */

/**
 * @param {string} name
 * @param {Query} query
 */
export function addressOf(name, query = {}) {
  return `api/${name}?${new URLSearchParams({ ...query, token })}`;
}

/**
 * @param {string} name
 * @param {Query} query
 * @param {RequestInit} options
 */
export async function request(name, query = {}, options = {}) {
  const response = await fetch(addressOf(name, query), options).catch(() => {
    throw new Refusal(0, "labrun is not answering.");
  });
  if (!response.ok) {
    throw new Refusal(response.status, await response.text());
  }
  return response;
}

/**
 * @param {string} name
 * @param {Query} query
 */
export async function get(name, query = {}) {
  return (await request(name, query)).json();
}

/**
 * @param {string} name
 * @param {Query} query
 * @param {object} body
 */
export async function post(name, query, body = {}) {
  const headers = { "Content-Type": "application/json" };
  const options = { method: "POST", headers, body: JSON.stringify(body) };
  return (await request(name, query, options)).json();
}

/** @param {unknown} failure */
export function messageOf(failure) {
  return failure instanceof Error ? failure.message : String(failure);
}
