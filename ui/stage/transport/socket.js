// A transport over a WebSocket that reconnects, with a fallback for while it is closed.

/** @import { Reply, Request } from "../messages.js" */

const CONNECT_GRACE_MS = 1000; // the first request waits this long for the socket
const FIRST_RETRY_MS = 250;
const LONGEST_RETRY_MS = 8000;

/**
 * @typedef {object} Needs
 * @property {(text: string) => void} fallback Sends a request; its reply must come to `receive`.
 * @property {() => void} onOpen
 * @property {() => void} onDrop
 */

export class SocketTransport {
  /** @type {WebSocket | undefined} */
  #socket;
  #connecting = true;
  /** @type {{ id?: number, text: string, sentAt: number, resolve(reply: Reply): void } | null} */
  #unanswered = null;
  #needs;

  /** @param {string} url @param {Needs} needs */
  constructor(url, needs) {
    this.#needs = needs;
    this.#connect(url, FIRST_RETRY_MS);
    setTimeout(() => this.#connecting && this.#resend(), CONNECT_GRACE_MS);
  }

  /** The age of the unanswered request, in milliseconds. */
  get waited() {
    return this.#unanswered ? performance.now() - this.#unanswered.sentAt : 0;
  }

  /**
   * It needs no signal: the server stops work on a request when the next one arrives.
   * @param {Request} request @returns {Promise<Reply>}
   */
  send(request) {
    return new Promise((resolve) => {
      const text = JSON.stringify(request);
      this.#unanswered = { id: request.id, text, sentAt: performance.now(), resolve };
      this.#transmit(text);
    });
  }

  /** @param {string} text */
  receive(text) {
    /** @type {Reply} */
    const reply = JSON.parse(text);
    if (!this.#unanswered || this.#unanswered.id !== reply.id) return;
    this.#unanswered.resolve(reply);
    this.#unanswered = null;
  }

  /** @param {string} text */
  #transmit(text) {
    if (this.#socket?.readyState === WebSocket.OPEN) this.#socket.send(text);
    else if (!this.#connecting) this.#needs.fallback(text);
  }

  /** The route has changed, and the old one may have lost the request. */
  #resend() {
    this.#connecting = false;
    if (this.#unanswered) this.#transmit(this.#unanswered.text);
  }

  /** @param {string} url @param {number} retryAfter */
  #connect(url, retryAfter) {
    let opened = false;
    this.#socket = new WebSocket(url);
    this.#socket.onmessage = ({ data }) => this.receive(data);
    this.#socket.onopen = () => {
      opened = true;
      this.#needs.onOpen();
      this.#resend();
    };
    this.#socket.onclose = () => {
      if (opened) this.#needs.onDrop();
      if (opened || this.#connecting) this.#resend();
      const wait = opened ? FIRST_RETRY_MS : retryAfter;
      setTimeout(() => this.#connect(url, Math.min(2 * wait, LONGEST_RETRY_MS)), wait);
    };
  }
}
