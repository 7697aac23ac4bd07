// The transport to Python in a worker.
//
// A busy worker reads no messages, and shared memory needs headers that static hosts do not send.
// So each request carries a ticket, a blob URL. The page revokes it to stop the work.

/** @import { Reply, Request } from "./stage/messages.js" */

export class WorkerTransport {
  #worker = new Worker(new URL("worker.js", import.meta.url), { type: "module" });
  /** @type {Promise<unknown>} Settles once the worker is free. */
  #idle = this.#nextMessage();

  /** Resolves once Python has loaded. */
  ready = this.#idle;
  /** Resolves if Python fails, then or later. */
  failed = new Promise((resolve) => (this.#worker.onerror = resolve));

  /** @param {Request} request @param {AbortSignal} signal @returns {Promise<Reply>} */
  send(request, signal) {
    const reply = this.#idle.then(() => this.#answer(JSON.stringify(request), signal));
    this.#idle = reply.catch(() => {});
    return reply;
  }

  /** @param {string} request @param {AbortSignal} signal */
  async #answer(request, signal) {
    signal.throwIfAborted();
    const ticket = URL.createObjectURL(new Blob());
    const revoke = () => URL.revokeObjectURL(ticket);
    signal.addEventListener("abort", revoke);
    const reply = await this.#post({ request, ticket });
    revoke();
    signal.throwIfAborted();
    // Stopped though still wanted: this host's security policy hides tickets from the worker.
    return JSON.parse(reply ?? (await this.#post({ request })) ?? "");
  }

  /** @param {{ request: string, ticket?: string }} message */
  async #post(message) {
    this.#worker.postMessage(message);
    return (await this.#nextMessage()).reply;
  }

  /** @returns {Promise<{ reply?: string }>} */
  #nextMessage() {
    return new Promise((resolve) => (this.#worker.onmessage = ({ data }) => resolve(data)));
  }
}
