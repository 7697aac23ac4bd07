// The page's end of the worker. One request is with Python, at most one waits, and the newest wins.
//
// A busy worker reads no messages, and shared memory needs headers that static hosts do not send.
// So each request carries a ticket, a blob URL. The page revokes it to stop the work.

export class Python {
  state = "loading"; // then "ready", or "failed"
  #worker = new Worker(new URL("worker.js", import.meta.url), { type: "module" });
  #working = null;
  #waiting = null;
  #onReply;
  #onState = () => {};

  constructor(onReply) {
    this.#onReply = onReply;
    this.#worker.onerror = () => this.#become("failed");
    this.#worker.onmessage = ({ data }) =>
      data.state ? this.#become(data.state) : this.#finish(data.reply);
  }

  watch(onState) {
    this.#onState = onState;
    onState(this.state);
  }

  ask(request) {
    this.#waiting = request;
    if (this.#working) URL.revokeObjectURL(this.#working.ticket);
    else this.#next();
  }

  #become(state) {
    this.state = state;
    this.#onState(state);
    this.#next();
  }

  #next() {
    if (this.state !== "ready" || this.#waiting === null) return;
    this.#working = { request: this.#waiting, ticket: URL.createObjectURL(new Blob()) };
    this.#waiting = null;
    this.#worker.postMessage(this.#working);
  }

  #finish(reply) {
    const { request, ticket } = this.#working;
    // Stopped though nothing replaced it: this host's security policy hides tickets from the worker.
    if (!reply && this.#waiting === null) return this.#worker.postMessage({ request });
    URL.revokeObjectURL(ticket);
    this.#working = null;
    this.#next();
    if (reply) this.#onReply(reply);
  }
}
